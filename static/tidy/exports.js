/** @import {App} from "../app.js" */
import { copyText } from "../ui/clipboard.js";
import { download, fileName } from "../ui/files.js";
import { clearNotice, notice, toast } from "../ui/messages.js";
import { openMenu } from "../ui/popover.js";
import { withProgress } from "../ui/progress.js";
import { domainOf, saidOf } from "./said.js";

/** @typedef {{data: Uint8Array, notes: string[], guessable: number}} Exported */

const FORMATS = {
  svg: "SVG",
  excalidraw: "Excalidraw",
  drawio: "draw.io",
  pptx: "PowerPoint",
  mmd: "Mermaid",
  dot: "Graphviz DOT",
};
const NOTICE = "export";

/** @param {App} app @param {Element} anchor */
export function openExportMenu(app, anchor) {
  const formats = Object.entries({ ...(domainOf(app.sketch) === "form" && { html: "HTML form" }), ...FORMATS });
  const files = formats.map(([extension, label]) => ({ label, icon: "download", run: () => save(app, extension) }));
  const copies = [
    { label: "Copy as Mermaid", icon: "copy", run: () => copy(app, "mmd", "Copied the diagram as Mermaid.") },
    { label: "Copy all text", icon: "copy", run: () => copyAllText(app) },
  ];
  openMenu(anchor, [files, copies], "Export");
}

/** @param {App} app */
export function copyAllText(app) {
  return copy(app, "txt", "Copied all the text.");
}

/** @param {App} app @param {string} extension @param {boolean} [guess] whether to set unsure labels as type */
async function save(app, extension, guess = false) {
  const name = fileName(app.sketch.title, extension);
  const result = await exported(app, extension, guess);
  download(result.data, name);
  report(`Exported ${name}.`, result, () => save(app, extension, true));
}

/** @param {App} app @param {string} extension @param {string} success */
async function copy(app, extension, success, guess = false) {
  const result = exported(app, extension, guess);
  await copyText(
    result.then(({ data }) => {
      if (!data.length) throw new Error("There is no writing to copy.");
      return new TextDecoder().decode(data);
    }),
  );
  report(success, await result, () => copy(app, extension, success, true));
}

/** @param {App} app @param {string} extension @param {boolean} guess @returns {Promise<Exported>} */
function exported({ engine, sketch }, extension, guess) {
  clearNotice(NOTICE);
  const request = { said: saidOf(sketch), extension: `.${extension}`, guess };
  return withProgress("Tidying the sketch", (task) => engine.call("tidy.export", request, task));
}

/**
 * What a format could not hold stays on screen, since the file is opened in another window.
 * @param {string} success @param {Exported} result @param {() => unknown} redoWithGuesses
 */
function report(success, { notes, guessable }, redoWithGuesses) {
  toast(success);
  const actions = guessable ? [{ label: "Use best guesses", run: redoWithGuesses }] : [];
  if (notes.length) notice(NOTICE, notes.join(" "), actions);
}
