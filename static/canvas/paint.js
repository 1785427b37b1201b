/** How strokes look. Colour is never the only cue: shapes are heavier and lighter, and halos differ in pattern. */

/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Label, Stroke} from "../ink/types.js" */
import { clamp } from "../ink/geometry.js";
import { CSS_UNITS_PER_MM } from "../ink/types.js";
import { centreLine, outline } from "./outline.js";

/**
 * Which layers show. `plain` hides the classes; `hollow` draws shapes as double lines.
 * @typedef {{text: boolean, shape: boolean, plain: boolean, hollow: boolean}} Look
 */
/** @typedef {Record<Label | `${Label}Halo` | "ink" | "unsureHalo" | "selectedHalo" | "paper", string>} Palette */
/** @typedef {{kind?: Label, halo?: "label" | "unsure", selected?: boolean, faded?: boolean, hollow?: boolean}} Style */

/** @type {Look} */
export const DEFAULT_LOOK = { text: true, shape: true, plain: false, hollow: false };

/** A fine-liner, in CSS pixels at the zoom it was used at. */
const NIB = 2.1;
/** Widths as multiples of the nib. */
const WIDTH = { shape: 1.4, hollow: 2.4, hollowCore: 1.1, label: 4, unsure: 4.6, selected: 6 };
/** From the middle of one bead to the next, in beads. */
const BEAD_SPACING = 1.25;
const FADED_ALPHA = 0.16;
/** Ink drawn at an extreme zoom keeps a usable width, which also bounds how far paint reaches. */
const NIB_ZOOMS = { min: 0.5, max: 8 };
/** Under this many device pixels pressure cannot be seen, and a plain line is several times cheaper. */
const MIN_SHAPED_PIXELS = 1.8;
/** In device pixels. Thinner lines fade away when zoomed far out. */
const MIN_PIXELS = Math.max(0.9, 0.55 * devicePixelRatio);

/** The ink colours that the style sheet gives an element. @param {Element} element @returns {Palette} */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  const token = (/** @type {string} */ name) => style.getPropertyValue(name);
  return {
    ink: token("--ink"),
    text: token("--ink-text"),
    shape: token("--ink-shape"),
    textHalo: token("--halo-text"),
    shapeHalo: token("--halo-shape"),
    unsureHalo: token("--halo-unsure"),
    selectedHalo: token("--halo-selected"),
    paper: token("--paper"),
  };
}

/** @param {Sketch} sketch @param {Stroke} stroke @param {Look} look @returns {Style | null} null in a hidden layer */
export function styleOf(sketch, stroke, look) {
  const kind = sketch.classOf(stroke);
  if (kind && !look[kind]) return null;
  if (look.plain) return {};
  const halo = stroke.label ? "label" : sketch.isUnsure(stroke) ? "unsure" : undefined;
  return { kind, halo, hollow: look.hollow && kind === "shape" };
}

/** How far beyond its points a stroke's paint can go, in page units. @param {number} unitsPerMm @param {number} scale device pixels to a unit */
export function paintReach(unitsPerMm, scale) {
  return (nibOf({ zoom: NIB_ZOOMS.min }, unitsPerMm, scale) * WIDTH.selected) / 2 + 1 / scale;
}

/**
 * Where paint goes: a page point lands on the pixel `point * scale - offset`.
 * @typedef {object} Target
 * @property {CanvasRenderingContext2D} context
 * @property {number} scale
 * @property {number} offsetX
 * @property {number} offsetY
 * @property {number} unitsPerMm
 * @property {Palette} palette
 */

/** @typedef {(target: Target, stroke: Omit<Stroke, "id">, style: Style, nib: number) => void} Pass */

/** From the bottom up, so that no halo covers a neighbour's ink. @type {[(style: Style) => unknown, Pass][]} */
const PASSES = [
  [({ halo, selected }) => halo === "label" && !selected, paintLabel],
  [({ selected }) => selected, paintSelection],
  [({ halo }) => halo === "unsure", paintBeads],
  [() => true, paintInk],
];

/** @param {Target} target @param {[Omit<Stroke, "id">, Style][]} styled */
export function paint(target, styled) {
  const { context, scale, offsetX, offsetY, unitsPerMm } = target;
  context.save();
  context.lineCap = context.lineJoin = "round";
  for (const [applies, pass] of PASSES) {
    for (const [stroke, style] of styled) {
      if (!applies(style)) continue;
      context.setTransform(scale, 0, 0, scale, stroke.x[0] * scale - offsetX, stroke.y[0] * scale - offsetY);
      context.globalAlpha = style.faded ? FADED_ALPHA : 1;
      pass(target, stroke, style, nibOf(stroke, unitsPerMm, scale));
    }
  }
  context.restore();
}

/** @param {{zoom?: number}} stroke @param {number} unitsPerMm @param {number} scale */
function nibOf({ zoom = 1 }, unitsPerMm, scale) {
  const nib = (NIB * unitsPerMm) / CSS_UNITS_PER_MM / clamp(zoom, NIB_ZOOMS.min, NIB_ZOOMS.max);
  return Math.max(nib, MIN_PIXELS / scale);
}

/** @type {Pass} */
function paintSelection({ context, palette }, stroke, _style, nib) {
  line(context, stroke, palette.selectedHalo, nib * WIDTH.selected);
}

/** @type {Pass} */
function paintLabel({ context, palette }, stroke, { kind }, nib) {
  line(context, stroke, kind === "text" ? palette.textHalo : palette.shapeHalo, nib * WIDTH.label);
}

/** @type {Pass} */
function paintBeads({ context, palette }, stroke, _style, nib) {
  const bead = nib * WIDTH.unsure;
  context.setLineDash([bead / 100, bead * BEAD_SPACING]);
  line(context, stroke, palette.unsureHalo, bead);
  context.setLineDash([]);
}

/** @type {Pass} */
function paintInk({ context, palette, scale }, stroke, { kind, hollow }, nib) {
  const colour = palette[kind ?? "ink"];
  const width = kind === "shape" ? nib * WIDTH.shape : nib;
  if (hollow) {
    line(context, stroke, colour, nib * WIDTH.hollow);
    context.globalAlpha = 1;
    line(context, stroke, palette.paper, nib * WIDTH.hollowCore);
  } else if (stroke.pressure && stroke.x.length > 2 && nib * scale >= MIN_SHAPED_PIXELS) {
    context.fillStyle = colour;
    context.fill(outline(stroke, width));
  } else {
    line(context, stroke, colour, width);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Omit<Stroke, "id">} stroke @param {string} colour @param {number} width */
function line(context, stroke, colour, width) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(centreLine(stroke));
}
