/** @import {Stroke} from "../ink/types.js" */
import { boxOf, clamp } from "../ink/geometry.js";
import { CSS_UNITS_PER_MM } from "../ink/types.js";

/** A line that moves by less than this, at the zoom it was drawn at, looks the same. */
const UNSEEN_PIXELS = 0.5;
/** Small writing gets zoomed into, so the error also stays under this share of a typical stroke's size. */
const UNSEEN_SHARE = 1 / 40;
/** A change in pressure that moves the line's edge by no more than that. */
const UNSEEN_PRESSURE = 0.2;

/** How far each stroke may move, in page units. @param {readonly Stroke[]} strokes @param {number} unitsPerMm */
export function tolerances(strokes, unitsPerMm) {
  const sizes = strokes.map(boxOf).map((box) => Math.hypot(box.maxX - box.minX, box.maxY - box.minY));
  const typical = sizes.sort((a, b) => a - b)[sizes.length >> 1] || Infinity;
  const pixel = unitsPerMm / CSS_UNITS_PER_MM;
  return strokes.map(({ zoom = 1 }) => Math.min((UNSEEN_PIXELS * pixel) / zoom, typical * UNSEEN_SHARE));
}

/**
 * The positions of the points to keep, by Ramer, Douglas and Peucker, with pressure as a third dimension.
 * @param {Stroke} stroke @param {number} tolerance
 */
export function keyPoints({ x, y, pressure }, tolerance) {
  const z = x.map((_, i) => ((pressure?.[i] ?? 0) * tolerance) / UNSEEN_PRESSURE);
  const kept = new Set([0, x.length - 1]);
  const spans = [[0, x.length - 1]];
  for (const [first, last] of spans) {
    const [dx, dy, dz] = [x[last] - x[first], y[last] - y[first], z[last] - z[first]];
    const squaredLength = dx * dx + dy * dy + dz * dz || 1;
    let [farthest, squaredError] = [0, tolerance ** 2];
    for (let i = first + 1; i < last; i++) {
      const [px, py, pz] = [x[i] - x[first], y[i] - y[first], z[i] - z[first]];
      const along = clamp((px * dx + py * dy + pz * dz) / squaredLength, 0, 1);
      const squared = (px - along * dx) ** 2 + (py - along * dy) ** 2 + (pz - along * dz) ** 2;
      if (squared > squaredError) [farthest, squaredError] = [i, squared];
    }
    if (!farthest) continue;
    kept.add(farthest);
    spans.push([first, farthest], [farthest, last]);
  }
  return [...kept].sort((a, b) => a - b);
}

/**
 * Puts points back between the key points: the pen's smoothing would cut the corners of a sparse line.
 * @param {{x: number[], y: number[]}} line @param {number} spacing @param {number} most pieces of one segment
 * @returns {(values: number[]) => number[]} does so for any one channel of the line
 */
export function fillerFor({ x, y }, spacing, most) {
  const pieces = x.map(
    (_, i) => i && clamp(Math.round(Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1]) / spacing), 1, most),
  );
  return (values) => {
    const filled = [values[0]];
    for (let i = 1; i < values.length; i++) {
      const step = (values[i] - values[i - 1]) / pieces[i];
      for (let piece = 1; piece <= pieces[i]; piece++) filled.push(values[i - 1] + step * piece);
    }
    return filled;
  };
}
