/** @import {Stroke} from "./types.js" */
import { round } from "./geometry.js";

/** Longer than any pause within a word or a shape, so the divider sees no link across it. */
const LONG_PAUSE_MS = 10_000;
/** Browsers report no finer than a tenth of a millisecond. */
const TIME_DECIMALS = 1;

/** Puts strokes on the page's clock, which only goes forward. */
export class Clock {
  /** @type {number | undefined} the page's latest time */
  #end;
  /** @type {number | undefined} page time minus event time, known once something has been drawn */
  #offset;

  /** @param {readonly Stroke[]} strokes those already on the page */
  constructor(strokes) {
    this.#advance(strokes);
  }

  /** A stroke timed by pointer events. @param {Stroke} stroke */
  drawn(stroke) {
    if (!stroke.t) return stroke;
    this.#offset = Math.max(this.#offset ?? this.#afterPause() - stroke.t[0], (this.#end ?? 0) - stroke.t[0]);
    return this.#shift([stroke], this.#offset)[0];
  }

  /** Strokes timed on some other clock. They keep their rhythm. @param {Stroke[]} strokes */
  pasted(strokes) {
    const start = strokes.reduce((earliest, { t }) => Math.min(earliest, t?.[0] ?? Infinity), Infinity);
    this.#offset = undefined;
    return this.#shift(strokes, this.#afterPause() - start);
  }

  #afterPause() {
    return this.#end === undefined ? 0 : this.#end + LONG_PAUSE_MS;
  }

  /** @param {Stroke[]} strokes @param {number} offset */
  #shift(strokes, offset) {
    const shifted = strokes.map((stroke) =>
      stroke.t ? { ...stroke, t: stroke.t.map((time) => round(time + offset, TIME_DECIMALS)) } : stroke,
    );
    this.#advance(shifted);
    return shifted;
  }

  /** @param {readonly Stroke[]} strokes */
  #advance(strokes) {
    for (const { t } of strokes) {
      if (t) this.#end = Math.max(this.#end ?? -Infinity, t[t.length - 1]);
    }
  }
}
