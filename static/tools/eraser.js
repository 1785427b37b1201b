/** @import {Point} from "../ink/types.js" */
import { boxAround, distanceToStroke, grow } from "../ink/geometry.js";
import { svg } from "../ui/dom.js";

/** In CSS pixels: wide enough to catch a line, narrow enough to pick one letter. */
const RADIUS = 9;

/** Takes whole strokes. They vanish as they are touched, and one undo brings back the lot. @type {import("../canvas/pointers.js").Tool} */
export const eraser = {
  id: "eraser",
  label: "Eraser",
  icon: "eraser",
  keys: "e",
  begin(first, surface) {
    const radius = RADIUS / surface.view.scale;
    const ring = svg("circle", { class: "eraser-ring hairline", r: radius });
    const overlay = surface.addOverlay();
    overlay.append(ring);
    /** @type {Set<number>} */
    const erased = new Set();
    surface.setFilter("eraser", ({ id }) => !erased.has(id), []);
    /** @type {Point} */
    let from = first;

    /** The whole path counts, or a quick swipe would jump over thin lines. @param {Point} to */
    const sweep = (to) => {
      const touched = surface.sketch
        .within(grow(boxAround([from, to]), radius))
        .filter((stroke) => surface.shows(stroke) && distanceToStroke(stroke, from, to) <= radius);
      for (const { id } of touched) erased.add(id);
      if (touched.length) surface.repaint(touched);
      ring.setAttribute("transform", `translate(${to.x} ${to.y})`);
      from = to;
    };
    const cancel = () => {
      overlay.remove();
      surface.setFilter("eraser", null, surface.sketch.find(erased));
    };

    sweep(first);
    return {
      move: (samples) => samples.forEach(sweep),
      end(lift) {
        if (lift) sweep(lift);
        cancel();
        surface.sketch.remove(erased);
      },
      cancel,
    };
  },
};
