/** The researcher's view of one study. It shows counts and no ink, since a participant may be looking on. */
/** @import {Screen} from "./routes.js" */
/** @import {Collected, Participant, Study} from "./store.js" */
import { calibrationRow } from "../research/calibration.js";
import { linkPanel } from "../share/link-panel.js";
import { confirmDialog, openDialog, promptDialog } from "../ui/dialog.js";
import { button, h, plural } from "../ui/dom.js";
import { pickFiles } from "../ui/files.js";
import { toast } from "../ui/messages.js";
import { moveTo } from "./greetings.js";
import { studyLink } from "./link.js";
import { topBar } from "./parts.js";
import { pagesIn } from "./python.js";
import { go } from "./routes.js";
import { answers, byWriter, isLabelled, mergeInto, saveSet, sketchesOf } from "./sets.js";
import { getAll, put, remove } from "./store.js";

const sketches = (/** @type {number} */ count) => plural(count, "sketch", "sketches");

/** @param {Study} study @returns {Promise<Screen>} */
export async function rosterScreen(study) {
  const people = (await getAll("participants", [study.id])).sort((a, b) => byWriter(a.writer, b.writer));
  const pages = await sketchesOf(study);
  const back = button({ label: "All studies", icon: "left", iconOnly: true, onClick: () => go({}) });
  const label = (/** @type {string} */ mode) => () => go({ screen: "label", study: study.id, mode });
  const labelButtons = [
    button({ label: "Label from guesses", kind: "outline", onClick: label("guesses") }),
    button({ label: "Label blind", kind: "outline", onClick: label("blind") }),
  ];
  const exportButton = button({
    label: "Export the set",
    icon: "download",
    kind: "outline",
    onClick: () => exportSet(study),
  });
  for (const needsInk of [...labelButtons, exportButton]) needsInk.disabled = !pages.length;

  const body = h(
    "div",
    { class: "column" },
    section(
      "Participants",
      `Each is asked for ${plural(study.prompts.length, "drawing")}. Hand over this device, or open the study's link on another.`,
      button({
        label: "New participant",
        icon: "plus",
        kind: "primary",
        onClick: () => go({ screen: "welcome", study: study.id }),
      }),
      button({ label: "Share the study", icon: "link", kind: "outline", onClick: () => share(study) }),
    ),
    people.length > 0 && peopleTable(study, people, pages),
    section(
      "Labels",
      `${pages.filter(isLabelled).length} of ${sketches(pages.length)} fully labelled. Correcting the default divider's guesses is quicker; labelling blind keeps the labels free of its opinion.`,
      ...labelButtons,
    ),
    section(
      "Files",
      "Export on each device, and merge the files on one. Export often: a browser may clear its storage, and Safari does after a week without a visit.",
      exportButton,
      button({ label: "Merge files…", icon: "upload", kind: "outline", onClick: () => mergeFiles(study) }),
    ),
    section(
      "This device",
      study.pin
        ? "A PIN is needed to leave the participants' screens."
        : "A PIN keeps participants from leaving their own screens.",
      button({ label: study.pin ? "Change the PIN" : "Set a PIN", kind: "outline", onClick: () => setPin(study) }),
    ),
    calibrationRow(),
    h(
      "div",
      { class: "row" },
      button({
        label: "Delete the study",
        icon: "trash",
        kind: "outline",
        onClick: () => deleteStudy(study, pages.length),
      }),
    ),
  );
  return { title: study.title, content: [topBar(back, study.title), body] };
}

/** @param {string} title @param {string} text @param {...HTMLElement} buttons */
function section(title, text, ...buttons) {
  return h(
    "section",
    { class: "stack" },
    h("h2", null, title),
    h("p", { class: "muted" }, text),
    h("div", { class: "row" }, buttons),
  );
}

/** @param {Study} study @param {Participant[]} people @param {Collected[]} pages */
function peopleTable(study, people, pages) {
  const rows = people.map((person) => {
    const own = pages.filter(({ meta }) => meta.writer === person.writer);
    const actions = [
      button({ label: `Resume ${person.writer}`, icon: "play", iconOnly: true, onClick: () => resume(study, person) }),
      button({
        label: `Export ${person.writer}`,
        icon: "download",
        iconOnly: true,
        onClick: () => saveSet(study, person.writer),
      }),
      button({
        label: `Delete ${person.writer}`,
        icon: "trash",
        iconOnly: true,
        onClick: () => deletePerson(study, person, own.length),
      }),
    ];
    const cells = [`${own.length} of ${study.prompts.length}`, own.filter(isLabelled).length, actions];
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, person.writer),
      cells.map((cell) => h("td", null, cell)),
    );
  });
  const head = ["Participant", "Drawn", "Labelled", h("span", { class: "visually-hidden" }, "Actions")];
  return h(
    "table",
    { class: "roster" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        head.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h("tbody", null, rows),
  );
}

/** Someone who had finished comes back to their last drawing. @param {Study} study @param {Participant} person */
function resume(study, { writer, step }) {
  moveTo(study, writer, Math.min(step, study.prompts.length - 1));
}

/** @param {Study} study */
async function share(study) {
  const note = h(
    "p",
    null,
    "The link holds the prompts and no ink. Whoever opens it can take part on their own device, and save a file for you to merge.",
  );
  openDialog({
    title: "Share the study",
    content: h("div", { class: "stack" }, note, linkPanel(await studyLink(study), { title: study.title })),
  });
}

/** @param {Study} study */
async function exportSet(study) {
  const pages = await saveSet(study);
  const open = pages.filter((page) => !isLabelled(page)).length;
  toast(
    `Saved ${sketches(pages.length)}.${open ? ` ${open} not fully labelled: training and evaluation skip strokes without a label.` : ""}`,
  );
}

/** Every file is read before anything is stored, so a bad one changes nothing. @param {Study} study */
async function mergeFiles(study) {
  const files = await pickFiles();
  if (!files.length) return;
  const pages = await pagesIn(files);
  const usable = pages.filter((page) => answers(study, page));
  if (!usable.length)
    throw new Error("Nothing was merged: no sketch there names a participant and one of this study's prompts.");
  const foreign = usable.filter(({ meta }) => meta.study !== study.id).length;
  const message = `${sketches(foreign)} came from another study that has the same prompts.`;
  if (
    foreign &&
    !(await confirmDialog({ title: "Merge from another study?", message, action: "Merge", kind: "primary" }))
  )
    return;
  const outcome = await mergeInto(study, usable);
  const unusable = pages.length - usable.length;
  toast(
    unusable ? `${outcome} Left out ${plural(unusable, "page")} that answered none of this study's prompts.` : outcome,
  );
  go();
}

/** @param {Study} study */
async function setPin(study) {
  const pin = await promptDialog({ title: "PIN", label: "PIN for this study on this device (empty for none)" });
  if (pin === null) return;
  await put("studies", [study.id], { ...study, pin });
  go();
}

/** @param {Study} study @param {Participant} person @param {number} count */
async function deletePerson(study, { writer }, count) {
  const message = `Their ${sketches(count)} will be deleted from this device. This cannot be undone.`;
  if (!(await confirmDialog({ title: `Delete ${writer}?`, message, action: "Delete" }))) return;
  await remove([study.id, writer]);
  go();
}

/** @param {Study} study @param {number} count */
async function deleteStudy(study, count) {
  const message = `“${study.title}” and its ${sketches(count)} will be deleted from this device. This cannot be undone.`;
  if (!(await confirmDialog({ title: "Delete the study?", message, action: "Delete" }))) return;
  await remove([study.id]);
  go({});
}
