/** @import {App} from "../app.js" */
import { copyText } from "../ui/clipboard.js";
import { download, fileName } from "../ui/files.js";
import { clearNotice, notice, toast } from "../ui/messages.js";
import { openMenu } from "../ui/popover.js";
import { domainOf, saidOf } from "./said.js";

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

/** @param {App} app @param {string} extension */
async function save(app, extension) {
  const name = fileName(app.sketch.title, extension);
  const { data, notes } = await exported(app, extension);
  download(data, name);
  report(`Exported ${name}.`, notes);
}

/** @param {App} app @param {string} extension @param {string} success */
async function copy(app, extension, success) {
  const result = exported(app, extension);
  await copyText(
    result.then(({ data }) => {
      if (!data.length) throw new Error("There is no writing to copy.");
      return new TextDecoder().decode(data);
    }),
  );
  report(success, (await result).notes);
}

/** @param {App} app @param {string} extension @returns {Promise<{data: Uint8Array, notes: string[]}>} */
function exported({ engine, sketch }, extension) {
  clearNotice(NOTICE);
  toast("Tidying the sketch…");
  return engine.call("tidy.export", { said: saidOf(sketch), extension: `.${extension}` });
}

/** What a format could not hold stays on screen, since the file is opened in another window. @param {string} success @param {string[]} notes */
function report(success, notes) {
  toast(success);
  if (notes.length) notice(NOTICE, notes.join(" "));
}
