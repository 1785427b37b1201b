/** @import {Point, Stroke} from "./types.js" */
import { round } from "./geometry.js";

/** Finer than any capture, so moving loses nothing but the noise of floating-point sums. */
const DECIMALS = 6;

/** The stroke scaled about the origin, then shifted. @param {Stroke} stroke @param {Point} by @returns {Stroke} */
export function moved(stroke, by, scale = 1) {
  return {
    ...stroke,
    x: stroke.x.map((x) => round(x * scale + by.x, DECIMALS)),
    y: stroke.y.map((y) => round(y * scale + by.y, DECIMALS)),
  };
}
