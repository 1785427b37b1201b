/** @import {Sample} from "../canvas/pointers.js" */
/** @import {Stroke} from "../ink/types.js" */
import { clamp, round } from "../ink/geometry.js";

/** Points are kept to a hundredth of a screen pixel, finer than any digitiser. */
const STEPS_PER_PIXEL = 100;
/** What browsers report for a pointer with no pressure sensor. */
const NO_SENSOR = [0, 0.5];
/** Safari hands over a frame's samples twice, so a repeat can lie this far back. */
const REPEAT_WINDOW = 16;

/** Turns pointer samples into a stroke. They are rounded here, once, so that what is stored is what was classified. */
export class Capture {
  /** @type {Sample[]} */
  #samples = [];
  #decimals;
  #zoom;

  /** @param {number} scale screen pixels to a page unit @param {number} zoom */
  constructor(scale, zoom) {
    this.#decimals = clamp(Math.round(Math.log10(scale * STEPS_PER_PIXEL)), 0, 10);
    this.#zoom = round(zoom, 4);
  }

  /** @param {Sample} sample */
  add(sample) {
    const x = round(sample.x, this.#decimals);
    const y = round(sample.y, this.#decimals);
    const last = this.#samples.at(-1);
    const repeats = (/** @type {Sample} */ old) => old.x === x && old.y === y && (old === last || old.t === sample.t);
    if (this.#samples.slice(-REPEAT_WINDOW).some(repeats)) return;
    this.#samples.push({ ...sample, x, y, t: Math.max(sample.t, last?.t ?? -Infinity) });
  }

  /** Pen-up reports no pressure and often no tilt, so only its place and time are taken. @param {Sample} sample */
  addLift({ x, y, t }) {
    this.add({ ...this.#samples[this.#samples.length - 1], x, y, t });
  }

  /** @returns {Omit<Stroke, "id">} */
  stroke() {
    const samples = this.#samples;
    const { pointer } = samples[0];
    /** @type {Omit<Stroke, "id">} */
    const stroke = { x: samples.map(({ x }) => x), y: samples.map(({ y }) => y), t: samples.map(({ t }) => t) };
    // A finger's "pressure" is its contact area, or a constant.
    if (pointer === "pen" && samples.some(({ pressure }) => !NO_SENSOR.includes(pressure))) {
      stroke.pressure = samples.map(({ pressure }) => round(clamp(pressure, 0, 1), 3));
    }
    if (samples.some(({ tiltX, tiltY }) => tiltX || tiltY)) {
      stroke.tilt_x = samples.map(({ tiltX }) => round(tiltX, 1));
      stroke.tilt_y = samples.map(({ tiltY }) => round(tiltY, 1));
    }
    return { ...stroke, ...(pointer && { pointer }), zoom: this.#zoom };
  }
}
