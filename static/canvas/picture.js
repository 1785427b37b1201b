/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Stroke} from "../ink/types.js" */
/** @import {Look, Palette, Style} from "./paint.js" */
import { boundsOf, centreOf } from "../ink/geometry.js";
import { CSS_UNITS_PER_MM } from "../ink/types.js";
import { h } from "../ui/dom.js";
import { DEFAULT_LOOK, paint, paletteOf, styleOf } from "./paint.js";
import { cappedScale } from "./pixel-limit.js";
import { newContext } from "./tiles.js";

/** In CSS pixels. */
const MARGIN = { thumbnail: 7, image: 24 };
/** Sharp on a dense screen. */
const PIXEL_RATIO = 2;

/**
 * The whole sketch, fitted to a size in CSS pixels, in the colours of the current theme.
 * @param {Sketch} sketch
 * @param {{width: number, height: number, marks?: boolean} & Partial<Look>} options `marks` keeps the halos
 */
export function picture(sketch, { width, height, marks, ...look }) {
  const context = newContext(width * PIXEL_RATIO, height * PIXEL_RATIO);
  paintFitted(
    context,
    sketch,
    styled(sketch, { ...DEFAULT_LOOK, ...look }, marks),
    paletteOf(document.body),
    MARGIN.thumbnail,
  );
  Object.assign(context.canvas.style, { width: `${width}px`, maxWidth: "100%" });
  return context.canvas;
}

/** The visible layers at life size on white, without the marks that are there for editing. @param {Sketch} sketch @param {Look} look @returns {Promise<Blob>} */
export function png(sketch, look) {
  const strokes = styled(sketch, look);
  const box = boxOfAll(strokes);
  const size = (/** @type {number} */ extent) => extent * lifeSize(sketch) + 2 * MARGIN.image * PIXEL_RATIO;
  const [width, height] = [size(box.maxX - box.minX), size(box.maxY - box.minY)];
  const scale = cappedScale(width, height, 1);
  const context = newContext(Math.max(1, width * scale), Math.max(1, height * scale));
  const light = document.body.appendChild(h("div", { "data-theme": "light", hidden: true }));
  const palette = { ...paletteOf(light), paper: "white" };
  light.remove();
  context.fillStyle = palette.paper;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  paintFitted(context, sketch, strokes, palette, MARGIN.image * scale);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The browser could not make the image.")),
    ),
  );
}

/** @param {Sketch} sketch */
function lifeSize(sketch) {
  return (PIXEL_RATIO * CSS_UNITS_PER_MM) / sketch.unitsPerMm;
}

/** @param {Sketch} sketch @param {Look} look @returns {[Stroke, Style][]} */
function styled(sketch, look, marks = false) {
  return sketch.strokes.flatMap((stroke) => {
    const style = styleOf(sketch, stroke, look);
    return style ? [[stroke, marks ? style : { ...style, halo: undefined }]] : [];
  });
}

/** @param {[Stroke, Style][]} strokes */
function boxOfAll(strokes) {
  return boundsOf(strokes.map(([stroke]) => stroke)) ?? { minX: 0, minY: 0, maxX: 0, maxY: 0 };
}

/**
 * @param {CanvasRenderingContext2D} context @param {Sketch} sketch @param {[Stroke, Style][]} strokes
 * @param {Palette} palette @param {number} margin
 */
function paintFitted(context, sketch, strokes, palette, margin) {
  const { width, height } = context.canvas;
  const box = boxOfAll(strokes);
  const room = (/** @type {number} */ side) => Math.max(side - 2 * margin * PIXEL_RATIO, 1);
  const scale = Math.min(room(width) / (box.maxX - box.minX), room(height) / (box.maxY - box.minY), lifeSize(sketch));
  const centre = centreOf(box);
  const [offsetX, offsetY] = [centre.x * scale - width / 2, centre.y * scale - height / 2];
  paint({ context, scale, offsetX, offsetY, unitsPerMm: sketch.unitsPerMm, palette }, strokes);
}
