/** @import {Gesture, Sample, Tool} from "../canvas/pointers.js" */
/** @import {Surface} from "../canvas/surface.js" */
/** @import {Point} from "../ink/types.js" */
import { boundsOf, boxAround, contains, distance, grow, round, shareInside } from "../ink/geometry.js";
import { moved } from "../ink/transform.js";
import { svg } from "../ui/dom.js";

/** A loop that clips the tail of a letter still means that letter. */
const MIN_SHARE_INSIDE = 0.6;
/** Loop points closer than this many pixels only add work. */
const LOOP_STEP = 4;
/** The selection's frame, and so the area that drags it, lies this many pixels outside the ink. */
export const FRAME_MARGIN = 10;

/** Loop round strokes or tap one to select; drag the selection to move it. Shift adds. @type {Tool} */
export const lasso = {
  id: "lasso",
  label: "Lasso",
  icon: "lasso",
  keys: "l",
  hint: "Loop round ink to select it",
  begin(first, surface) {
    const bounds = boundsOf(surface.sketch.find(surface.selection));
    const onSelection = bounds && contains(grow(bounds, FRAME_MARGIN / surface.view.scale), boxAround([first]));
    return onSelection && !first.shift ? drag(first, surface) : loop(first, surface);
  },
  tap({ stroke, shift }, surface) {
    surface.select([...(shift ? surface.selection : []), ...(stroke ? [stroke.id] : [])]);
  },
};

/** @param {Sample} first @param {Surface} surface @returns {Gesture} */
export function loop(first, surface) {
  /** @type {Point[]} */
  const points = [first];
  const overlay = surface.addOverlay();
  const line = overlay.appendChild(svg("polygon", { class: "lasso hairline" }));
  return {
    move(samples) {
      for (const sample of samples) {
        if (distance(sample, points[points.length - 1]) * surface.view.scale >= LOOP_STEP) points.push(sample);
      }
      line.setAttribute("points", points.map(({ x, y }) => `${x},${y}`).join(" "));
    },
    end() {
      overlay.remove();
      const caught = surface.sketch
        .within(boxAround(points))
        .filter((stroke) => surface.shows(stroke) && shareInside(stroke, points) >= MIN_SHARE_INSIDE);
      surface.select([...(first.shift ? surface.selection : []), ...caught.map(({ id }) => id)]);
    },
    cancel: () => overlay.remove(),
  };
}

/** @param {Surface} surface @param {Point} by in page units */
export function moveSelection({ sketch, selection }, by) {
  const removed = sketch.find(selection);
  const step = { x: round(by.x, 2), y: round(by.y, 2) };
  sketch.edit({ removed, added: removed.map((stroke) => moved(stroke, step)) });
}

/** The selection is painted once on the top layer, which then slides, so a large one drags as lightly as a small one. @param {Sample} first @param {Surface} surface @returns {Gesture} */
function drag(first, surface) {
  const strokes = surface.sketch.find(surface.selection);
  const layer = surface.lift(surface.styled(strokes));
  surface.setFilter("drag", ({ id }) => !surface.selection.has(id), strokes);
  surface.host.classList.add("dragging");
  let last = first;
  const cancel = () => {
    surface.host.classList.remove("dragging");
    layer.style.translate = "";
    surface.lift([]);
    surface.setFilter("drag", null, strokes);
  };
  return {
    move(samples) {
      last = samples[samples.length - 1];
      layer.style.translate = `${(last.x - first.x) * surface.view.scale}px ${(last.y - first.y) * surface.view.scale}px`;
    },
    end(lift = last) {
      cancel();
      moveSelection(surface, { x: lift.x - first.x, y: lift.y - first.y });
    },
    cancel,
  };
}
