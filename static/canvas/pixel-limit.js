/** iOS leaves a larger canvas blank. */
const MAX_CANVAS_PIXELS = 16_777_216;
/** No browser makes a canvas with a longer side. */
const MAX_CANVAS_SIDE = 16_384;

/** The wanted scale, or the largest at which a canvas of this size still works. @param {number} width @param {number} height @param {number} wanted */
export function cappedScale(width, height, wanted) {
  return Math.min(wanted, Math.sqrt(MAX_CANVAS_PIXELS / (width * height)), MAX_CANVAS_SIDE / Math.max(width, height));
}
