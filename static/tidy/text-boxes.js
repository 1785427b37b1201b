/** @import {App} from "../app.js" */
/** @import {Box} from "../ink/types.js" */
/** @import {TextGroups} from "./types.js" */
import { grow, union } from "../ink/geometry.js";
import { svg } from "../ui/dom.js";
import { showError } from "../ui/messages.js";
import { Follower } from "./follower.js";

/** In millimetres. Each kind of box stands clear of the one inside it. */
const PADDING = { word: 0.5, line: 1.2, label: 1.9 };

/** Boxes each word, line and label of the writing. @param {App} app @returns {() => void} takes them away */
export function showTextBoxes(app) {
  const overlay = app.surface.addOverlay();
  overlay.classList.add("text-groups");

  /** @param {keyof typeof PADDING} kind @param {Box} around */
  const box = (kind, around) => {
    const { unitsPerMm } = app.sketch;
    const { minX: x, minY: y, maxX, maxY } = grow(around, PADDING[kind] * unitsPerMm);
    return svg("rect", {
      class: `${kind}-box hairline`,
      x,
      y,
      width: maxX - x,
      height: maxY - y,
      rx: PADDING[kind] * unitsPerMm,
    });
  };
  /** @param {TextGroups["labels"][number]} label */
  const boxes = ({ words, lines }) => [
    box("label", lines.reduce(union)),
    ...(lines.length > 1 ? lines.map((line) => box("line", line)) : []),
    ...words.map((word) => box("word", word)),
  ];
  const follower = new Follower(app, "tidy.text_groups", {
    answer: (/** @type {TextGroups} */ { labels }) => overlay.replaceChildren(svg("g", null, labels.flatMap(boxes))),
    failure: showError,
  });
  const stopListening = app.on("sketch", () => overlay.replaceChildren());
  return () => {
    follower.stop();
    stopListening();
    overlay.remove();
  };
}
