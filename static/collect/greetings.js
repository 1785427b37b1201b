/** The screens before and after a participant draws. */
/** @import {Screen} from "./routes.js" */
/** @import {Study} from "./store.js" */
import { randomId } from "../ink/ids.js";
import { calibrate, isCalibrated } from "../research/calibration.js";
import { confirmDialog, promptDialog } from "../ui/dialog.js";
import { button, h, plural } from "../ui/dom.js";
import { greeting } from "./parts.js";
import { go } from "./routes.js";
import { saveSet } from "./sets.js";
import { getAll, PRACTICE, put } from "./store.js";

/** Two devices number their participants alike, and this many random hex digits keep them apart. */
const TAG_LENGTH = 4;
const RECORDED =
  "Your strokes are recorded with their timing and pressure, under a code and not your name. " +
  "They stay on this device until someone saves them to a file.";
const HAND_BACK =
  "If this is the researcher's device, hand it back. If it is yours, save your sketches and send them the file.";

/** @param {Study} study @returns {Screen} */
export function welcomeScreen(study) {
  const task = `You will be asked for ${plural(study.prompts.length, "drawing")}, after a page to practise on.`;
  const words = [
    h("p", null, `${task} Draw and write as you normally would: there are no wrong answers.`),
    h("p", { class: "muted" }, RECORDED),
  ];
  const buttons = [
    button({ label: "Start", kind: "primary", onClick: () => enrol(study) }),
    !isCalibrated() && button({ label: "Calibrate the screen", kind: "outline", onClick: calibrate }),
  ];
  return greeting(study.title, words, buttons, researcherButton(study));
}

/** @param {Study} study @param {string} writer @returns {Screen} */
export function thanksScreen(study, writer) {
  const code = h("strong", null, writer);
  const words = [
    h("p", null, "Your code is ", code, ". Quote it if you ever want your sketches deleted."),
    h("p", { class: "muted" }, HAND_BACK),
  ];
  const buttons = [
    button({ label: "Save my sketches", icon: "download", kind: "outline", onClick: () => saveSet(study, writer) }),
    button({ label: "Next participant", kind: "outline", onClick: () => go({ screen: "welcome", study: study.id }) }),
  ];
  return greeting("Thank you", words, buttons, researcherButton(study));
}

/** Shows a participant one of their steps. @param {Study} study @param {string} writer @param {number} step */
export function moveTo(study, writer, step) {
  put("participants", [study.id, writer], { writer, step });
  go({ screen: "draw", study: study.id, writer });
}

/** The only way from a participant's screens to anyone else's ink. @param {Study} study */
export function researcherButton(study) {
  const [title, action] = ["For the researcher", "Open the roster"];
  async function mayLeave() {
    const message = "This leaves the participant's screens. Their drawings are kept, and they can resume later.";
    if (!study.pin) return confirmDialog({ title, message, action, kind: "primary" });
    const pin = await promptDialog({ title, label: "PIN", action });
    if (pin !== null && pin !== study.pin) throw new Error("That is not the PIN.");
    return pin === study.pin;
  }
  const onClick = async () => (await mayLeave()) && go({ screen: "roster", study: study.id });
  return button({ label: title, icon: "research", iconOnly: true, onClick });
}

/** @param {Study} study */
async function enrol(study) {
  const people = await getAll("participants", [study.id]);
  const highest = Math.max(0, ...people.map(({ writer }) => Number(writer.match(/^P(\d+)-/)?.[1] ?? 0)));
  moveTo(study, `P${String(highest + 1).padStart(2, "0")}-${randomId().slice(0, TAG_LENGTH)}`, PRACTICE);
}
