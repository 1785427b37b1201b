import { h } from "./dom.js";

/** Call it straight from the tap: Safari lets the text come later, but not the request. @param {string | Promise<string>} text */
export async function copyText(text) {
  if (navigator.clipboard) {
    const blob = Promise.resolve(text).then((known) => new Blob([known], { type: "text/plain" }));
    // The text's own failure says more than the clipboard's, so it is awaited first.
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
    return;
  }
  // Pages on plain http, as on a LAN, have no navigator.clipboard.
  const field = h("textarea", { class: "visually-hidden", readonly: true, value: await text });
  // A modal dialog disables everything outside it.
  (document.querySelector("dialog[open]") ?? document.body).appendChild(field).select();
  const copied = document.execCommand("copy");
  field.remove();
  if (!copied) throw new Error("The browser would not copy the text.");
}
