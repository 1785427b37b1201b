/** Remembers the ink that Python has been sent, and works out what to send next. */

/**
 * @typedef {object} InkStroke Never changed in place: an edit makes new arrays.
 * @property {number} id
 * @property {readonly number[]} x
 * @property {readonly number[]} y
 * @property {readonly number[]} [t]
 * @property {readonly number[]} [pressure]
 * @property {number} [zoom]
 * @typedef {{strokes: readonly InkStroke[], units_per_mm?: number}} Ink
 */

const CSS_UNITS_PER_MM = 96 / 25.4;

export class Mirror {
  /** @type {Map<number, {stroke: InkStroke, version: number}>} */
  #sent = new Map();
  /** @type {readonly InkStroke[]} */
  #strokes = [];
  #unitsPerMm = CSS_UNITS_PER_MM;
  #version = 0;

  /** The message that brings Python up to date, or null if only labels or classes changed. @param {Ink} ink */
  update({ strokes, units_per_mm = CSS_UNITS_PER_MM }) {
    let kept = 0;
    while (kept < strokes.length && sameInk(this.#strokes[kept], strokes[kept])) kept++;
    const [before, after] = [this.#strokes.slice(kept), strokes.slice(kept)];
    if (!before.length && !after.length && units_per_mm === this.#unitsPerMm) return null;

    const version = ++this.#version;
    const added = after.filter((stroke) => !sameInk(this.#sent.get(stroke.id)?.stroke, stroke));
    const current = new Map(after.map((stroke) => [stroke.id, stroke]));
    const removed = before.filter((stroke) => !sameInk(current.get(stroke.id), stroke)).map(({ id }) => id);
    for (const id of removed) this.#sent.delete(id);
    for (const stroke of added) this.#sent.set(stroke.id, { stroke, version });
    this.#strokes = [...strokes];
    this.#unitsPerMm = units_per_mm;
    return {
      kind: "ink",
      version,
      removed,
      added: added.map(({ id, x, y, t, pressure, zoom }) => ({ id, x, y, t, pressure, zoom })),
      order: added.length === after.length ? null : strokes.map(({ id }) => id),
      units_per_mm,
    };
  }

  /**
   * Whether an answer for that version of the ink is about the stroke that has this id now.
   * @param {number} id @param {number} version
   */
  holds(id, version) {
    return (this.#sent.get(id)?.version ?? Infinity) <= version;
  }
}

/** @param {InkStroke | undefined} a @param {InkStroke} b */
function sameInk(a, b) {
  if (a === b) return true;
  return a?.id === b.id && a.x === b.x && a.y === b.y && a.t === b.t && a.pressure === b.pressure && a.zoom === b.zoom;
}
