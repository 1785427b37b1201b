/** @import {App} from "../app.js" */
/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Page} from "../ink/types.js" */
import { attempt, button, h } from "../ui/dom.js";
import { download, fileName } from "../ui/files.js";
import { isForControl } from "../ui/keys.js";

/**
 * Steps through the pages of a file, until another sketch is shown. The page on show is a stored sketch;
 * it stays one only if it is edited, so that leafing through 200 pages does not leave 200 sketches.
 * @param {App} app @param {Page[]} pages @param {string} title
 */
export function stepThrough(app, pages, title) {
  /** @type {Map<number, Sketch>} */
  const edited = new Map();
  let index = -1;
  let turning = false;

  /** @param {number} wanted */
  const turnTo = async (wanted) => {
    number.value = String(index + 1);
    if (wanted === index || !pages[wanted]) return;
    app.surface.pointers.finish();
    const left = index >= 0 && !edited.has(index) ? app.sketch : undefined;
    const known = edited.get(wanted);
    index = wanted;
    turning = true;
    if (known) app.show(known);
    else app.open(pages[index], { title: `${title}, page ${index + 1}` });
    turning = false;
    number.value = String(index + 1);
    previous.disabled = index === 0;
    next.disabled = index === pages.length - 1;
    if (left) await app.library.delete(left.id);
  };
  const saveAll = () => {
    const lines = pages.map(
      (page, i) => `${JSON.stringify((i === index ? app.sketch : edited.get(i))?.toPage() ?? page)}\n`,
    );
    download(new Blob(lines, { type: "application/octet-stream" }), fileName(title, "jsonl"));
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (isForControl(event) || event.metaKey) return;
    if (event.key === "[") previous.click();
    if (event.key === "]") next.click();
  };
  const close = () => {
    bar.remove();
    removeEventListener("keydown", onKey);
    for (const stop of stops) stop();
  };

  const previous = button({
    label: "Previous page",
    icon: "left",
    iconOnly: true,
    keys: "[",
    onClick: () => turnTo(index - 1),
  });
  const next = button({
    label: "Next page",
    icon: "right",
    iconOnly: true,
    keys: "]",
    onClick: () => turnTo(index + 1),
  });
  const onchange = () => attempt(() => turnTo(Number(number.value) - 1));
  /** @type {HTMLInputElement} */
  const number = h("input", { type: "text", inputmode: "numeric", "aria-label": "Page", onchange });
  const bar = h(
    "div",
    { class: "bar pager", role: "group", "aria-label": "Pages of the file" },
    previous,
    number,
    h("span", { class: "muted" }, `of ${pages.length}`),
    next,
    h("span", { class: "rule" }),
    button({ label: "Save all pages", icon: "download", iconOnly: true, onClick: saveAll }),
    button({ label: "Close the file", icon: "close", iconOnly: true, onClick: close }),
  );
  app.slots.bars.append(bar);
  const firstWithInk = pages.findIndex(({ strokes }) => strokes.length);
  attempt(() => turnTo(Math.max(0, firstWithInk)));
  // The same sketch comes back as a new object when another tab has edited it.
  let shown = app.sketch.id;
  const stops = [
    app.on("change", () => edited.set(index, app.sketch)),
    app.on("sketch", (sketch) => {
      if (!turning && sketch.id !== shown) return close();
      if (!turning) edited.set(index, sketch);
      shown = sketch.id;
    }),
  ];
  addEventListener("keydown", onKey);
}
