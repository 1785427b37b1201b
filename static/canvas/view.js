/** @import {Box, Point} from "../ink/types.js" */
import { Emitter } from "../emitter.js";
import { centreOf, clamp, contains, grow } from "../ink/geometry.js";

/** The page point at the top left of the canvas, and the zoom: 1 is life size. @typedef {{x: number, y: number, zoom: number}} ViewState */

const MIN_ZOOM = 0.02;
const MAX_ZOOM = 16;
/** Fitting a single word should not fill the screen with it. */
const MAX_FIT_ZOOM = 1.5;

/** @typedef {{change: void}} ViewEvents */

/**
 * Which part of the endless page the canvas shows. Screen points are CSS pixels from its top left.
 * @extends {Emitter<ViewEvents>}
 */
export class View extends Emitter {
  /** @type {ViewState} */
  state = { x: 0, y: 0, zoom: 1 };
  width = 0;
  height = 0;
  /** CSS pixels to a page unit at zoom 1. */
  lifeSize = 1;
  /** How many pixels of each edge lie under controls. */
  covered = () => ({ top: 0, right: 0, bottom: 0, left: 0 });

  /** CSS pixels to a page unit. */
  get scale() {
    return this.state.zoom * this.lifeSize;
  }

  /** @param {ViewState} state */
  set({ x, y, zoom }) {
    this.state = { x, y, zoom: clamp(zoom, MIN_ZOOM, MAX_ZOOM) };
    this.emit("change", undefined);
  }

  /** @param {Point} point @returns {Point} */
  toPage({ x, y }) {
    return { x: this.state.x + x / this.scale, y: this.state.y + y / this.scale };
  }

  /** @param {Point} point @returns {Point} */
  toScreen({ x, y }) {
    return { x: (x - this.state.x) * this.scale, y: (y - this.state.y) * this.scale };
  }

  visible() {
    return this.#toPageBox({ minX: 0, minY: 0, maxX: this.width, maxY: this.height });
  }

  /** The part of the page that no control hides. */
  uncovered() {
    return this.#toPageBox(this.#clearArea());
  }

  /** Drags the page by so many pixels. @param {number} dx @param {number} dy */
  panBy(dx, dy) {
    this.set({ ...this.toPage({ x: -dx, y: -dy }), zoom: this.state.zoom });
  }

  /** @param {number} factor @param {Point} [from] the screen point to zoom about @param {Point} [to] where it ends up */
  zoomBy(factor, from = centreOf(this.#clearArea()), to = from) {
    this.#place(this.toPage(from), to, this.state.zoom * factor);
  }

  /** @param {Box | null} box null, for an empty page, goes back to the start */
  fit(box) {
    if (!box) return this.set({ x: 0, y: 0, zoom: 1 });
    const area = this.#clearArea();
    const across = (area.maxX - area.minX) / (box.maxX - box.minX);
    const down = (area.maxY - area.minY) / (box.maxY - box.minY);
    this.#place(centreOf(box), centreOf(area), Math.min(Math.min(across, down) / this.lifeSize, MAX_FIT_ZOOM));
  }

  /** Brings the box into sight, if it is not, without zooming in. @param {Box} box */
  reveal(box) {
    if (contains(grow(this.uncovered(), 1 / this.scale), box)) return;
    const { zoom } = this.state;
    this.fit(box);
    if (this.state.zoom > zoom) this.zoomBy(zoom / this.state.zoom);
  }

  /** @param {Point} point on the page @param {Point} at on the screen @param {number} wanted zoom */
  #place(point, at, wanted) {
    const zoom = clamp(wanted, MIN_ZOOM, MAX_ZOOM);
    const scale = zoom * this.lifeSize;
    this.set({ x: point.x - at.x / scale, y: point.y - at.y / scale, zoom });
  }

  /** @returns {Box} */
  #clearArea() {
    const { top, right, bottom, left } = this.covered();
    const maxX = Math.max(this.width - right, left + 1);
    return { minX: left, minY: top, maxX, maxY: Math.max(this.height - bottom, top + 1) };
  }

  /** @param {Box} box @returns {Box} */
  #toPageBox(box) {
    const from = this.toPage({ x: box.minX, y: box.minY });
    const to = this.toPage({ x: box.maxX, y: box.maxY });
    return { minX: from.x, minY: from.y, maxX: to.x, maxY: to.y };
  }
}
