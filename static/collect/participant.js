/** What a participant sees: a welcome, a practice page, each prompt, and thanks. Never another's ink, and never a guess. */
/** @import {Prompt} from "./prompts.js" */
/** @import {Route, Screen} from "./routes.js" */
/** @import {Study} from "./store.js" */
import { Surface } from "../canvas/surface.js";
import { randomId } from "../ink/ids.js";
import { Sketch } from "../ink/sketch.js";
import { calibrate, isCalibrated } from "../research/calibration.js";
import { screenUnitsPerMm } from "../storage/settings.js";
import { confirmDialog, promptDialog } from "../ui/dialog.js";
import { button, h, plural } from "../ui/dom.js";
import { exampleOf, heading } from "./parts.js";
import { go } from "./routes.js";
import { saveSet } from "./sets.js";
import { getAll, PRACTICE, put, putSketch } from "./store.js";

/** @type {Prompt} */
const PRACTICE_PROMPT = {
  diagram: "",
  title: "Practice",
  instruction: "Write and draw anything, until the pen feels natural. This page is not kept.",
};
/** Two devices number their participants alike, and this many random hex digits keep them apart. */
const TAG_LENGTH = 4;

/** @param {Study} study @returns {Screen} */
export function welcomeScreen(study) {
  const greeting = h(
    "div",
    { class: "greeting stack" },
    heading(study.title),
    h(
      "p",
      null,
      `You will be asked for ${plural(study.prompts.length, "drawing")}, after a page to practise on. Draw and write as you normally would: there are no wrong answers.`,
    ),
    h(
      "p",
      { class: "muted" },
      "Your strokes are recorded with their timing and pressure, under a code and not your name. They stay on this device until someone saves them to a file.",
    ),
    h(
      "div",
      { class: "row" },
      button({ label: "Start", kind: "primary", onClick: () => enrol(study) }),
      !isCalibrated() && button({ label: "Calibrate the screen", kind: "outline", onClick: calibrate }),
    ),
  );
  return { title: study.title, content: [h("div", { class: "corner" }, researcherButton(study)), greeting] };
}

/** @param {Study} study */
async function enrol(study) {
  navigator.storage?.persist?.();
  const numbers = (await getAll("participants", [study.id])).map(({ writer }) =>
    Number(writer.match(/^P(\d+)-/)?.[1] ?? 0),
  );
  const writer = `P${String(Math.max(0, ...numbers) + 1).padStart(2, "0")}-${randomId().slice(0, TAG_LENGTH)}`;
  await moveTo(study, writer, PRACTICE);
}

/** @param {Study} study @param {string} writer @param {number} step */
async function moveTo(study, writer, step) {
  put("participants", [study.id, writer], { writer, step });
  go({ screen: "draw", study: study.id, writer });
}

/** @param {Study} study @param {Route} route @returns {Promise<Screen>} */
export async function participantScreen(study, { writer = "" }) {
  const [person] = await getAll("participants", [study.id, writer]);
  if (!person) return welcomeScreen(study);
  const { step } = person;
  const count = study.prompts.length;
  if (step >= count) return thanksScreen(study, writer);

  const prompt = study.prompts[step] ?? PRACTICE_PROMPT;
  const sketch =
    step === PRACTICE
      ? new Sketch({ strokes: [], units_per_mm: screenUnitsPerMm() })
      : await keptSketch(study, writer, prompt);
  const back = button({ label: "Back", icon: "left", onClick: () => moveTo(study, writer, step - 1) });
  const undo = button({ label: "Undo", icon: "undo", onClick: () => sketch.undo() });
  const again = button({
    label: "Start again",
    icon: "redo",
    onClick: () => sketch.remove(sketch.strokes.map(({ id }) => id)),
  });
  const forward = () => moveTo(study, writer, step + 1);
  const next = button({
    label: step === PRACTICE ? "Begin" : step === count - 1 ? "Finish" : "Next",
    kind: "primary",
    onClick: forward,
  });
  const skip = button({ label: "Skip", onClick: forward });
  const update = () => {
    back.disabled = step === PRACTICE;
    undo.disabled = !sketch.canUndo;
    again.disabled = !sketch.size;
    next.disabled = step !== PRACTICE && !sketch.size;
    // It keeps its place, so that no button moves under the hand.
    skip.style.visibility = next.disabled ? "" : "hidden";
    document.body.dataset.strokes = String(sketch.size);
  };
  sketch.on("change", update);

  const host = h(
    "div",
    { class: "paper" },
    h("canvas", { id: "canvas", role: "img", "aria-label": "Drawing surface" }),
  );
  const words = h(
    "div",
    { class: "prompt-words" },
    h("p", { class: "muted" }, step === PRACTICE ? study.title : `${step + 1} of ${count}`),
    heading(prompt.title),
    h("p", null, prompt.instruction),
  );
  const content = [
    h("progress", { max: count, value: Math.max(step, 0), "aria-label": "Drawings done" }),
    h("div", { class: "prompt" }, words, exampleOf(prompt), researcherButton(study)),
    host,
    h(
      "div",
      { class: "foot-bar" },
      back,
      h("div", { class: "row" }, undo, again),
      h("div", { class: "row" }, skip, next),
    ),
  ];
  const mounted = () => {
    const surface = new Surface(host, { fixedView: true });
    surface.setLook({ plain: true });
    surface.show(sketch);
    update();
    return () => {
      surface.pointers.finish();
      surface.destroy();
    };
  };
  return { title: prompt.title, content, mounted };
}

/** The participant's answer to a prompt so far, stored again after every change. @param {Study} study @param {string} writer @param {Prompt} prompt */
async function keptSketch(study, writer, { diagram, instruction }) {
  const [stored] = await getAll("sketches", [study.id, writer, diagram]);
  const meta = {
    id: `${writer}/${diagram}`,
    writer,
    diagram,
    study: study.id,
    instruction,
    calibrated: isCalibrated(),
  };
  const start = stored?.strokes.length ? stored : { strokes: [], units_per_mm: screenUnitsPerMm(), meta };
  const sketch = new Sketch(start);
  sketch.on("change", () =>
    putSketch(study.id, { ...sketch.toPage(), meta: { ...start.meta, drawn: new Date().toISOString() } }),
  );
  return sketch;
}

/** @param {Study} study @param {string} writer @returns {Screen} */
function thanksScreen(study, writer) {
  const title = "Thank you";
  const greeting = h(
    "div",
    { class: "greeting stack" },
    heading(title),
    h(
      "p",
      null,
      "That was the last one. Your code is ",
      h("strong", null, writer),
      ": quote it if you ever want your sketches deleted.",
    ),
    h(
      "p",
      { class: "muted" },
      "If this is the researcher's device, hand it back. If it is your own, save your sketches and send them the file.",
    ),
    h(
      "div",
      { class: "row" },
      button({ label: "Save my sketches", icon: "download", kind: "outline", onClick: () => saveSet(study, writer) }),
      button({ label: "Next participant", kind: "primary", onClick: () => go({ screen: "welcome", study: study.id }) }),
    ),
  );
  return { title, content: [h("div", { class: "corner" }, researcherButton(study)), greeting] };
}

/** @param {Study} study */
function researcherButton(study) {
  const title = "For the researcher";
  async function leave() {
    if (study.pin) {
      const pin = await promptDialog({ title, label: "PIN", action: "Open the roster" });
      if (pin === null) return;
      if (pin !== study.pin) throw new Error("That is not the PIN.");
    } else {
      const message =
        "This leaves the participant's screens. Their drawings are kept, and they can resume from the roster.";
      if (!(await confirmDialog({ title, message, action: "Open the roster" }))) return;
    }
    go({ screen: "roster", study: study.id });
  }
  return button({ label: title, icon: "research", iconOnly: true, onClick: leave });
}
