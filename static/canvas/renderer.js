/**
 * Keeps a canvas showing the dry ink. An edit repaints only the pixels near it, a pan copies tiles,
 * and work that does not fit in a frame waits for the next, behind a stretched copy of the last picture.
 */

/** @import {Box, Stroke} from "../ink/types.js" */
/** @import {Palette, Style} from "./paint.js" */
/** @import {Tile} from "./tiles.js" */
/** @import {View} from "./view.js" */
import { boxOf, centreOf, distance, grow } from "../ink/geometry.js";
import { paint, paintReach } from "./paint.js";
import { newContext, Tiles } from "./tiles.js";

/** In CSS pixels. Small enough that one tile of dense writing fits in a frame. */
const TILE_SIDE = 192;
/** Leaves most of a 60 Hz frame for the pen. */
const FRAME_BUDGET_MS = 5;
/** Browsers put off the real drawing, so the clock alone would let a frame take on too much. */
const FRAME_BUDGET_STROKES = 400;
/** Past this many changed strokes it is quicker to repaint every tile than to find out which. */
const MANY_STROKES = 200;
/** Tiles this far off screen are painted in spare frames, so that a pan finds them ready. */
const MARGIN_TILES = 1;

/**
 * @typedef {object} Scene
 * @property {number} unitsPerMm
 * @property {Palette} palette
 * @property {(box: Box) => [Stroke, Style][]} styledWithin
 */
/** @typedef {{scale: number, offsetX: number, offsetY: number}} Frame where the page lies, in device pixels */

export class Renderer {
  #context;
  #view;
  #scene;
  #pixelRatio = 1;
  #tiles = new Tiles(TILE_SIDE);
  /** @type {Frame | undefined} what the canvas shows */
  #shown;
  /** @type {Frame | undefined} what the backdrop shows */
  #backdropFrame;
  #backdrop = newContext(0, 0);
  #request = 0;

  /** @param {HTMLCanvasElement} canvas @param {View} view @param {() => Scene} scene */
  constructor(canvas, view, scene) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#view = view;
    this.#scene = scene;
    view.on("change", () => this.#schedule());
    // A browser short of memory may blank every canvas of a hidden tab.
    canvas.addEventListener("contextrestored", () => this.reset(this.#pixelRatio));
  }

  /** @returns {Frame} whole-pixel offsets keep the tiles sharp */
  get frame() {
    const scale = this.#view.scale * this.#pixelRatio;
    return { scale, offsetX: Math.round(this.#view.state.x * scale), offsetY: Math.round(this.#view.state.y * scale) };
  }

  /** Forgets all that was painted: for another sketch, or a canvas cleared by resizing. */
  reset(pixelRatio = this.#pixelRatio) {
    if (pixelRatio !== this.#pixelRatio) this.#tiles = new Tiles(Math.round(TILE_SIDE * pixelRatio));
    this.#pixelRatio = pixelRatio;
    this.#shown = this.#backdropFrame = undefined;
    this.#schedule();
  }

  /** @param {readonly Stroke[]} [strokes] all, if left out */
  repaint(strokes) {
    if (!strokes || strokes.length > MANY_STROKES) {
      this.#tiles.markStale();
    } else if (this.#shown) {
      const { scale } = this.#shown;
      const reach = paintReach(this.#scene().unitsPerMm, scale);
      for (const stroke of strokes) this.#tiles.markStale(scaled(grow(boxOf(stroke), reach), scale));
    }
    this.#schedule();
  }

  /** Does one frame's work now. */
  render() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const { frame } = this;
    const { width, height } = this.#context.canvas;
    const screen = {
      minX: frame.offsetX,
      minY: frame.offsetY,
      maxX: frame.offsetX + width,
      maxY: frame.offsetY + height,
    };
    const margin = MARGIN_TILES * this.#tiles.side;
    const shown = this.#shown;
    const zoomed = shown?.scale !== frame.scale;
    const moved = zoomed || shown.offsetX !== frame.offsetX || shown.offsetY !== frame.offsetY;
    if (zoomed && shown && !this.#backdropFrame) this.#keepBackdrop(shown);
    if (moved) this.#tiles.dropOutside(zoomed ? undefined : grow(screen, 2 * margin));
    this.#shown = frame;

    const visible = this.#tiles.covering(screen);
    const busy = visible.some(({ stale }) => stale);
    const wanted = busy || moved ? visible : this.#tiles.covering(grow(screen, margin));
    const repainted = this.#refresh(wanted, screen, frame.scale);
    if (visible.every(({ painted }) => painted)) this.#backdropFrame = undefined;
    if (moved) this.#showAll(visible, frame);
    else for (const [tile, area] of repainted) this.#showTile(tile, area, frame);
    if (moved || repainted.length) this.#schedule();
  }

  #schedule() {
    this.#request ||= requestAnimationFrame(() => this.render());
  }

  /** Repaints stale tiles, from the middle outwards, while the budget lasts. @param {Tile[]} tiles @param {Box} screen @param {number} scale */
  #refresh(tiles, screen, scale) {
    const away = (/** @type {Tile} */ { box }) => distance(centreOf(box), centreOf(screen));
    const deadline = performance.now() + FRAME_BUDGET_MS;
    let strokes = 0;
    /** @type {[Tile, Box][]} */
    const repainted = [];
    for (const tile of tiles.filter(({ stale }) => stale).sort((a, b) => away(a) - away(b))) {
      const area = /** @type {Box} */ (tile.stale);
      strokes += this.#paintTile(tile, area, scale);
      repainted.push([tile, area]);
      if (strokes > FRAME_BUDGET_STROKES || performance.now() > deadline) break;
    }
    return repainted;
  }

  /** @param {Tile} tile @param {Box} area @param {number} scale @returns {number} strokes painted */
  #paintTile(tile, area, scale) {
    const { unitsPerMm, palette, styledWithin } = this.#scene();
    const styled = styledWithin(grow(scaled(area, 1 / scale), paintReach(unitsPerMm, scale)));
    tile.stale = null;
    tile.painted = true;
    if (!styled.length && !tile.context) return 0;
    const context = this.#tiles.contextOf(tile);
    const { minX: offsetX, minY: offsetY } = tile.box;
    const rectangle = rectangleOf(area, offsetX, offsetY);
    context.save();
    context.clearRect(...rectangle);
    context.beginPath();
    context.rect(...rectangle);
    context.clip();
    paint({ context, scale, offsetX, offsetY, unitsPerMm, palette }, styled);
    context.restore();
    return styled.length;
  }

  /** @param {Tile[]} tiles @param {Frame} frame */
  #showAll(tiles, frame) {
    const { width, height } = this.#context.canvas;
    this.#context.clearRect(0, 0, width, height);
    const old = this.#backdropFrame;
    if (old) {
      const stretch = frame.scale / old.scale;
      const [x, y] = [old.offsetX * stretch - frame.offsetX, old.offsetY * stretch - frame.offsetY];
      this.#context.drawImage(this.#backdrop.canvas, x, y, width * stretch, height * stretch);
    }
    for (const tile of tiles) if (old ? tile.painted : tile.context) this.#showTile(tile, tile.box, frame, !!old);
  }

  /** @param {Tile} tile @param {Box} area @param {Frame} frame */
  #showTile({ context, box }, area, { offsetX, offsetY }, clear = true) {
    const onScreen = rectangleOf(area, offsetX, offsetY);
    if (clear) this.#context.clearRect(...onScreen);
    if (context) this.#context.drawImage(context.canvas, ...rectangleOf(area, box.minX, box.minY), ...onScreen);
  }

  /** @param {Frame} frame */
  #keepBackdrop(frame) {
    const { canvas } = this.#context;
    Object.assign(this.#backdrop.canvas, { width: canvas.width, height: canvas.height });
    this.#backdrop.drawImage(canvas, 0, 0);
    this.#backdropFrame = frame;
  }
}

/** @param {Box} box @param {number} by @returns {Box} */
function scaled({ minX, minY, maxX, maxY }, by) {
  return { minX: minX * by, minY: minY * by, maxX: maxX * by, maxY: maxY * by };
}

/** @param {Box} box @param {number} originX @param {number} originY @returns {[number, number, number, number]} */
function rectangleOf(box, originX, originY) {
  return [box.minX - originX, box.minY - originY, box.maxX - box.minX, box.maxY - box.minY];
}
