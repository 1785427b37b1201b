/** The studies on this device, and the form for a new one. */
/** @import {Prompt} from "./prompts.js" */
/** @import {Screen} from "./routes.js" */
/** @import {Study} from "./store.js" */
import { randomId } from "../ink/ids.js";
import { attempt, button, h, icon, plural } from "../ui/dom.js";
import { messageOf } from "../ui/messages.js";
import { exampleOf, topBar } from "./parts.js";
import { checkStudy, FIRST_SET, LIMITS, parsePrompts, SECOND_SET } from "./prompts.js";
import { go } from "./routes.js";
import { getAll, put } from "./store.js";

/** @returns {Promise<Screen>} */
export async function studiesScreen() {
  const studies = (await getAll("studies", [])).sort((a, b) => a.title.localeCompare(b.title));
  const back = h(
    "a",
    { class: "button icon-only", href: "./" },
    icon("left"),
    h("span", { class: "label" }, "Back to sketching"),
  );
  const rows = await Promise.all(studies.map(studyRow));
  const title = "Collect sketches";
  const body = h(
    "div",
    { class: "column" },
    h(
      "p",
      { class: "muted" },
      "Ask people to copy a list of diagrams, label their ink, and save it as a set to train and test dividers on. The ink stays on the device that it was drawn on until you export it.",
    ),
    rows.length > 0 && h("section", { class: "stack" }, h("h2", null, "Studies on this device"), rows),
    newStudyForm(),
  );
  return { title, content: [topBar(back, title), body] };
}

/** @param {Study} study */
async function studyRow(study) {
  const people = await getAll("participants", [study.id]);
  const onclick = () => go({ screen: "roster", study: study.id });
  const counts = `${plural(study.prompts.length, "prompt")}, ${plural(people.length, "participant")}`;
  return h(
    "button",
    { type: "button", class: "study-row", onclick },
    h("strong", null, study.title),
    h("span", { class: "muted" }, counts),
    icon("right"),
  );
}

function newStudyForm() {
  const name = h("input", { type: "text", value: "Diagram study", maxlength: LIMITS.title });
  const sets = [
    setChoice("The thesis's nine diagrams (table 20)", FIRST_SET),
    setChoice("Its four harder diagrams (table 35)", SECOND_SET),
  ];
  const own = h("textarea", { rows: 4, placeholder: "Family tree: Draw your family tree, with names.\nFloor plan" });
  const problem = h("p", { class: "problem", role: "alert" });

  async function create() {
    const prompts = [...sets.flatMap(({ chosen }) => chosen()), ...parsePrompts(own.value)];
    const study = { id: randomId(), title: name.value.trim(), prompts };
    try {
      checkStudy(study);
    } catch (error) {
      problem.textContent = messageOf(error);
      return;
    }
    await put("studies", [study.id], study);
    go({ screen: "roster", study: study.id });
  }

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(create);
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    h("h2", null, "New study"),
    h("label", { class: "field" }, "Name", name),
    sets.map(({ element }) => element),
    h("label", { class: "field" }, "Your own prompts, one a line, as “Title: instruction”", own),
    problem,
    h("div", { class: "row" }, button({ label: "Create study", kind: "primary", onClick: create })),
  );
}

/** @param {string} label @param {Prompt[]} prompts */
function setChoice(label, prompts) {
  const box = h("input", { type: "checkbox", checked: true });
  const examples = h("div", { class: "set-examples", "aria-hidden": true }, prompts.map(exampleOf));
  const element = h("label", { class: "set-choice" }, h("span", { class: "row" }, box, label), examples);
  return { element, chosen: () => (box.checked ? prompts : []) };
}
