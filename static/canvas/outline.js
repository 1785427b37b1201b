/** @import {Stroke} from "../ink/types.js" */
import { getStroke } from "perfect-freehand";

/** perfect-freehand's thresholds assume pixels and a nib of about this size, so strokes are scaled to it. */
const NOMINAL_NIB = 4;
/** How much pressure thins and swells the line. */
const THINNING = 0.55;
/** Just enough to calm a mouse's whole-pixel steps, without rounding the corners of small letters. */
const STREAMLINE = 0.2;

/** Paths start from the stroke's first point, since a canvas keeps too few digits for ink far from the origin. */

/** @type {WeakMap<number[], Path2D>} */
const centreLines = new WeakMap();
/** @type {WeakMap<number[], {width: number, path: Path2D}>} */
const outlines = new WeakMap();

/** @param {Pick<Stroke, "x" | "y">} stroke */
export function centreLine({ x, y }) {
  let path = centreLines.get(x);
  if (!path) {
    path = new Path2D();
    // A line of no length gets no caps, and a dot would vanish.
    path.moveTo(-1e-3, 0);
    for (let i = 0; i < x.length; i++) path.lineTo(x[i] - x[0], y[i] - y[0]);
    centreLines.set(x, path);
  }
  return path;
}

/** The edge of the pressure-shaped line. @param {Pick<Stroke, "x" | "y" | "pressure">} stroke @param {number} width */
export function outline({ x, y, pressure }, width) {
  const known = outlines.get(x);
  if (known?.width === width) return known.path;
  const unit = width / NOMINAL_NIB;
  const edge = getStroke(
    x.map((_, i) => [(x[i] - x[0]) / unit, (y[i] - y[0]) / unit, pressure?.[i] ?? 0.5]),
    {
      size: NOMINAL_NIB,
      thinning: THINNING,
      streamline: STREAMLINE,
      smoothing: 0.3,
      simulatePressure: false,
      last: true,
    },
  );
  const path = new Path2D();
  for (const [across, down] of edge) path.lineTo(across * unit, down * unit);
  path.closePath();
  outlines.set(x, { width, path });
  return path;
}
