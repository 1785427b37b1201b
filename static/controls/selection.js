/** The frame round the selection, and the bar that labels it. */

/** @import {Label} from "../ink/types.js" */
import { boundsOf, grow } from "../ink/geometry.js";
import { FRAME_MARGIN, lasso } from "../tools/lasso.js";
import { byId, h, setPressed, svg } from "../ui/dom.js";
import { commandButton } from "./command-button.js";

/** @param {import("../app.js").App} app */
export function install(app) {
  const bar = byId("selection");
  const frame = app.surface.addOverlay();
  const enabled = () => app.selection.size > 0;
  /** @param {string} label @param {string} icon @param {string} keys @param {Label | null} kind */
  const labelling = (label, icon, keys, kind) =>
    app.addCommand({ label, icon, keys, enabled, run: () => app.sketch.setLabel(app.selection, kind) });

  const text = commandButton(labelling("Label as text", "text", "1", "text"), { label: "Text", iconOnly: false });
  const shape = commandButton(labelling("Label as shape", "shape", "2", "shape"), { label: "Shape", iconOnly: false });
  const unlabel = commandButton(labelling("Remove label", "unlabel", "3", null));
  text.classList.add("is-text");
  shape.classList.add("is-shape");
  bar.prepend(text, shape, unlabel, h("span", { class: "rule" }));

  /** @type {import("../ink/types.js").Box | null} */
  let bounds = null;
  const drawFrame = () => {
    if (!bounds) return frame.replaceChildren();
    const { minX: x, minY: y, maxX, maxY } = grow(bounds, FRAME_MARGIN / app.view.scale);
    const rx = FRAME_MARGIN / 2 / app.view.scale;
    frame.replaceChildren(
      svg("rect", { class: "selection-frame hairline", x, y, width: maxX - x, height: maxY - y, rx }),
    );
  };
  const update = () => {
    const strokes = app.sketch.find(app.selection);
    bar.hidden = !strokes.length;
    byId("lasso-bar").hidden = app.tool !== lasso || strokes.length > 0;
    setPressed(
      text,
      strokes.every(({ label }) => label === "text"),
    );
    setPressed(
      shape,
      strokes.every(({ label }) => label === "shape"),
    );
    unlabel.disabled = !strokes.some(({ label }) => label);
    bounds = boundsOf(strokes);
    drawFrame();
  };
  app.on("selection", update);
  app.on("tool", update);
  app.view.on("change", drawFrame);
}
