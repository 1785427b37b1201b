/** @import {Box, Point, Stroke} from "./types.js" */

/** @type {WeakMap<number[], Box>} */
const boxes = new WeakMap();

/** @param {Stroke} stroke @returns {Box} */
export function boxOf(stroke) {
  let box = boxes.get(stroke.x);
  if (!box) {
    box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
    for (let i = 0; i < stroke.x.length; i++) {
      box.minX = Math.min(box.minX, stroke.x[i]);
      box.maxX = Math.max(box.maxX, stroke.x[i]);
      box.minY = Math.min(box.minY, stroke.y[i]);
      box.maxY = Math.max(box.maxY, stroke.y[i]);
    }
    boxes.set(stroke.x, box);
  }
  return box;
}

/** @param {Box} a @param {Box} b @returns {Box} */
export function union(a, b) {
  return {
    minX: Math.min(a.minX, b.minX),
    minY: Math.min(a.minY, b.minY),
    maxX: Math.max(a.maxX, b.maxX),
    maxY: Math.max(a.maxY, b.maxY),
  };
}

/** @param {readonly Stroke[]} strokes */
export function boundsOf(strokes) {
  return strokes.length ? strokes.map(boxOf).reduce(union) : null;
}

/** @param {Point[]} points at least one @returns {Box} */
export function boxAround(points) {
  return points.map(({ x, y }) => ({ minX: x, minY: y, maxX: x, maxY: y })).reduce(union);
}

/** @param {Box} box @param {number} by @returns {Box} */
export function grow(box, by) {
  return { minX: box.minX - by, minY: box.minY - by, maxX: box.maxX + by, maxY: box.maxY + by };
}

/** @param {Box} box @returns {Point} */
export function centreOf(box) {
  return { x: (box.minX + box.maxX) / 2, y: (box.minY + box.maxY) / 2 };
}

/** @param {Box} outer @param {Box} inner */
export function contains(outer, inner) {
  return outer.minX <= inner.minX && outer.maxX >= inner.maxX && outer.minY <= inner.minY && outer.maxY >= inner.maxY;
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number} value @param {number} decimals */
export function round(value, decimals) {
  return Math.round(value * 10 ** decimals) / 10 ** decimals;
}

/** How near the stroke comes to the segment from `a` to `b`. @param {Stroke} stroke @param {Point} a @param {Point} b */
export function distanceToStroke({ x, y }, a, b = a) {
  let nearest = Infinity;
  let p = { x: x[0], y: y[0] };
  for (let i = 0; i < x.length; i++) {
    const q = { x: x[i], y: y[i] };
    if (side(a, b, p) * side(a, b, q) < 0 && side(p, q, a) * side(p, q, b) < 0) return 0;
    nearest = Math.min(nearest, distanceToSegment(q, a, b), distanceToSegment(a, p, q), distanceToSegment(b, p, q));
    p = q;
  }
  return nearest;
}

/** The share of a stroke's points inside a loop, which may go round more than once. @param {Stroke} stroke @param {Point[]} loop */
export function shareInside({ x, y }, loop) {
  let inside = 0;
  for (let i = 0; i < x.length; i++) {
    const point = { x: x[i], y: y[i] };
    let winding = 0;
    let a = loop[loop.length - 1];
    for (const b of loop) {
      if (a.y <= point.y && b.y > point.y && side(a, b, point) > 0) winding++;
      if (a.y > point.y && b.y <= point.y && side(a, b, point) < 0) winding--;
      a = b;
    }
    if (winding) inside++;
  }
  return inside / x.length;
}

/** @param {Point} a @param {Point} b @param {Point} point */
function side(a, b, point) {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/** @param {Point} point @param {Point} a @param {Point} b */
function distanceToSegment(point, a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const along = clamp(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.sqrt((point.x - a.x - along * dx) ** 2 + (point.y - a.y - along * dy) ** 2);
}
