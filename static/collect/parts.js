/** Pieces that several screens share. */
/** @import {Child} from "../ui/dom.js" */
/** @import {Prompt} from "./prompts.js" */
import { h, svg } from "../ui/dom.js";
import DRAWINGS from "./drawings.js";

/** @param {string} title */
export function heading(title) {
  return h("h1", { tabindex: -1 }, title);
}

/** The top of a researcher's screen. @param {Child} back @param {string} title @param {...Child} more */
export function topBar(back, title, ...more) {
  return h("div", { class: "top-bar" }, back, heading(title), more);
}

/**
 * A screen of a few words in the middle of the window.
 * @param {string} title @param {Child[]} words @param {Child[]} buttons @param {Child} [corner]
 * @returns {import("./routes.js").Screen}
 */
export function greeting(title, words, buttons, corner) {
  const card = h("div", { class: "greeting stack" }, heading(title), words, h("div", { class: "row" }, buttons));
  return { title, content: [h("div", { class: "corner" }, corner), card] };
}

/** The host of a drawing surface. @param {string} label */
export function paper(label) {
  return h("div", { class: "paper" }, h("canvas", { id: "canvas", role: "img", "aria-label": label }));
}

/** Our own drawing of the prompt, if it is one of the thesis's. @param {Prompt} prompt */
export function exampleOf({ diagram, title }) {
  const drawing = DRAWINGS.get(diagram);
  if (!drawing) return undefined;
  const { width, height, path } = drawing;
  const frame = {
    class: "drawing",
    role: "img",
    "aria-label": `Example: ${title}`,
    viewBox: `0 0 ${width} ${height}`,
    width,
    height,
  };
  return svg("svg", frame, svg("path", { d: path }));
}
