import { h } from "./dom.js";

/** Safari reads the blob only once the person has answered its download prompt. */
const DOWNLOAD_WINDOW_MS = 300_000;
/** Well inside the 255 bytes that file systems allow, in any script. */
const MAX_NAME_LENGTH = 60;

/** @param {Blob | Uint8Array | ArrayBuffer | string} data @param {string} name */
export function download(data, name) {
  // Without a type, some browsers add ".txt" to the name.
  const blob =
    data instanceof Blob ? data : new Blob([/** @type {BlobPart} */ (data)], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_WINDOW_MS);
}

/** @param {string} [accept] iOS greys out every extension that it does not know, so pass only common ones @returns {Promise<File[]>} */
export function pickFiles(accept) {
  return new Promise((resolve) => {
    const done = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    const input = h("input", { type: "file", accept, multiple: true, hidden: true, onchange: done, oncancel: done });
    // Safari forgets an input that is not in the document.
    document.body.appendChild(input).click();
  });
}

/** @param {string} title @param {string} extension */
export function fileName(title, extension) {
  const safe = title.replace(/[\p{Cc}\\/:*?"<>|]+/gu, " ").replace(/^[\s.]+/, "");
  return `${[...safe].slice(0, MAX_NAME_LENGTH).join("").trim() || "sketch"}.${extension}`;
}
