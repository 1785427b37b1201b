/** What the roster's buttons do. */
/** @import {Participant, Study} from "./store.js" */
import { linkPanel } from "../share/link-panel.js";
import { confirmDialog, openDialog, promptDialog } from "../ui/dialog.js";
import { h, plural } from "../ui/dom.js";
import { pickFiles } from "../ui/files.js";
import { toast } from "../ui/messages.js";
import { moveTo } from "./greetings.js";
import { studyLink } from "./link.js";
import { pagesIn } from "./python.js";
import { go } from "./routes.js";
import { answers, countSketches, isLabelled, mergeInto, saveSet, sketchesOf } from "./sets.js";
import { put, remove } from "./store.js";

/** Firefox asks before it keeps storage, and that question is for the researcher. @param {Study} study */
export function handOver(study) {
  navigator.storage?.persist?.();
  go({ screen: "welcome", study: study.id });
}

/** Someone who had finished comes back to their last drawing. @param {Study} study @param {Participant} person */
export function resume(study, { writer, step }) {
  moveTo(study, writer, Math.min(step, study.prompts.length - 1));
}

/** @param {Study} study */
export async function share(study) {
  const note =
    "The link holds the prompts and no ink. Whoever opens it can take part, and save a file for you to merge.";
  const panel = linkPanel(await studyLink(study), { title: study.title });
  openDialog({ title: "Share the study", content: [h("p", null, note), panel] });
}

/** @param {Study} study */
export async function exportSet(study) {
  const pages = await saveSet(study);
  const open = pages.filter((page) => !isLabelled(page)).length;
  const warning = open ? ` ${open} not fully labelled: training and evaluation skip strokes without a label.` : "";
  toast(`Saved ${countSketches(pages.length)}.${warning}`);
}

/** Every file is read before anything is stored, so a bad one changes nothing. @param {Study} study */
export async function mergeFiles(study) {
  const files = await pickFiles();
  if (!files.length) return;
  const pages = await pagesIn(files);
  const usable = pages.filter((page) => answers(study, page));
  if (!usable.length) {
    throw new Error("Nothing was merged: no sketch there names a participant and one of this study's prompts.");
  }
  const foreign = usable.filter(({ meta }) => meta.study !== study.id).length;
  const message = `${countSketches(foreign)} came from another study that has the same prompts.`;
  const confirm = () =>
    confirmDialog({ title: "Merge from another study?", message, action: "Merge", kind: "primary" });
  if (foreign && !(await confirm())) return;
  const unusable = pages.length - usable.length;
  const leftOut = unusable ? ` Left out ${plural(unusable, "page")} that answered none of this study's prompts.` : "";
  toast((await mergeInto(study, usable)) + leftOut);
  go();
}

/** @param {Study} study */
export async function setPin(study) {
  const pin = await promptDialog({ title: "PIN", label: "PIN for this study on this device (empty for none)" });
  if (pin === null) return;
  await put("studies", [study.id], { ...study, pin });
  go();
}

/** @param {Study} study @param {string} writer */
export async function deletePerson(study, writer) {
  const count = countSketches((await sketchesOf(study, writer)).length);
  if (await deleted([study.id, writer], `Delete ${writer}?`, `Their ${count}`)) go();
}

/** @param {Study} study */
export async function deleteStudy(study) {
  const count = countSketches((await sketchesOf(study)).length);
  if (await deleted([study.id], "Delete the study?", `“${study.title}” and its ${count}`)) go({});
}

/** Asks first. @param {string[]} path in the store @param {string} title @param {string} what */
export async function deleted(path, title, what) {
  const message = `${what} will be deleted from this device. This cannot be undone.`;
  const agreed = await confirmDialog({ title, message, action: "Delete" });
  if (agreed) await remove(path);
  return agreed;
}
