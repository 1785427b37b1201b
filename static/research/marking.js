/** @import {App} from "../app.js" */
/** @import {Stroke} from "../ink/types.js" */
import { boundsOf, grow } from "../ink/geometry.js";
import { svg } from "../ui/dom.js";

const FRAME_MARGIN_PIXELS = 9;

/** Singles out strokes on the canvas: some get a band, and one may get a frame too. @param {App} app */
export function marker(app) {
  app.emit("inkNeeded", undefined);
  const overlay = app.surface.addOverlay();
  overlay.classList.add("research-marks");

  /** @param {readonly Stroke[]} banded @param {Stroke} [framed] */
  function mark(banded, framed) {
    // The first point comes twice, so that a dot has a line to put caps on.
    const lines = banded.map(({ x, y }) => `M${x[0]} ${y[0]} ${x.map((across, i) => `${across} ${y[i]}`).join(" ")}`);
    overlay.replaceChildren(svg("path", { class: "hairline", d: lines.join("") }));
    const box = framed && boundsOf([framed]);
    if (!box) return;
    const { minX, minY, maxX, maxY } = grow(box, FRAME_MARGIN_PIXELS / app.view.scale);
    overlay.append(svg("rect", { class: "hairline", x: minX, y: minY, width: maxX - minX, height: maxY - minY }));
  }

  /** Fades all but these strokes and any drawn later. @param {readonly Stroke[]} [strokes] left out, nothing is faded */
  function fadeAllBut(strokes) {
    const faded = new Set(strokes ? app.sketch.strokes : []);
    for (const stroke of strokes ?? []) faded.delete(stroke);
    app.surface.setFilter("research", faded.size ? (stroke) => (faded.has(stroke) ? "faded" : true) : null);
  }

  function stop() {
    overlay.remove();
    fadeAllBut();
  }

  return { mark, fadeAllBut, stop };
}
