/** Files come in by picker or drop. Python reads and checks them, and each becomes a new sketch. */

/** @import {App} from "../app.js" */
/** @import {Page} from "../ink/types.js" */
import { isBackup, restore } from "../storage/backup.js";
import { attempt, byId, plural } from "../ui/dom.js";
import { clearToast, messageOf, toast } from "../ui/messages.js";
import { readPages } from "../ui/reading.js";
import { stepThrough } from "./pager.js";

/** @param {App} app */
export function install(app) {
  const input = /** @type {HTMLInputElement} */ (byId("file-input"));
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    attempt(() => openFiles(app, files));
  });
  app.addCommand({ label: "Open a file…", icon: "open", keys: "mod+o", menu: "sketch", run: () => input.click() });

  const showTarget = (/** @type {boolean} */ shown) => document.body.classList.toggle("dropping", shown);
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || showTarget(false));
  addEventListener("drop", (event) => {
    showTarget(false);
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    attempt(() => openFiles(app, [...(event.dataTransfer?.files ?? [])]));
  });
}

/** One bad file does not stop the rest. @param {App} app @param {File[]} files */
export async function openFiles(app, files) {
  clearToast();
  const said = [];
  let error = false;
  for (const file of files) {
    try {
      said.push(...(await openFile(app, file)));
    } catch (failure) {
      if (failure instanceof DOMException && failure.name === "AbortError") break;
      said.push(messageOf(failure));
      error = true;
    }
  }
  if (said.length) toast(said.join("\n"), { error });
}

/** @param {App} app @param {File} file @returns {Promise<string[]>} what to tell the person */
async function openFile(app, file) {
  const { pages, notes } = await readPages(app.engine, file);
  if (!pages.length) throw new Error(`${file.name}: there are no pages in this file`);
  if (isBackup(pages)) return [await restoreBackup(app, pages)];
  const title = file.name.replace(/(\.[^.]+)?(\.gz)?$/i, "") || file.name;
  if (pages.length > 1) stepThrough(app, pages, title);
  else app.open(pages[0], { title });
  return notes;
}

/** @param {App} app @param {Page[]} pages */
async function restoreBackup(app, pages) {
  const added = await restore(app.library, pages);
  if (added.length) await app.showStored(added[0].id);
  const present = pages.length - added.length;
  const rest = present ? ` ${plural(present, "was", "were")} here already.` : "";
  return `Restored ${plural(added.length, "sketch", "sketches")}.${rest}`;
}
