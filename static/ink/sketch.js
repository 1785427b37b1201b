/** @import {Box, Divider, Guess, InkSymbol, Label, Page, Point, Stroke} from "./types.js" */
import { Emitter } from "../emitter.js";
import { Clock } from "./clock.js";
import { boundsOf, boxAround, distanceToStroke, grow } from "./geometry.js";
import { randomId } from "./ids.js";
import { StrokeSet } from "./stroke-set.js";
import { mentions, renumberSymbols } from "./symbols.js";
import { CSS_UNITS_PER_MM, FORMAT } from "./types.js";

/** A guess nearer to even odds than this is shown as unsure. */
const UNSURE_MARGIN = 0.3;

/**
 * One undoable step. A changed stroke is in both lists.
 * @typedef {{removed: Stroke[], added: Stroke[], symbols?: InkSymbol[], meta?: Record<string, any>}} Edit
 */

/**
 * What just happened. `ink` is set where points came, went or moved.
 * @typedef {{removed: Stroke[], added: Stroke[]}
 *   & Partial<Record<"ink" | "labels" | "symbols" | "meta" | "title" | "divider", boolean>>} Change
 */

/**
 * What a sketch has beside its page.
 * @typedef {object} SketchOptions
 * @property {string} [id]
 * @property {string} [name] shown while the page has no title of its own
 * @property {Divider} [divider]
 * @property {boolean} [keepClasses] the page's guesses stand until its ink or divider changes
 * @property {number[]} [ranks]
 */

/** @typedef {{change: Change, classes: number[]}} SketchEvents */

/**
 * A page being edited. What a person said lives in the strokes and can be undone; guesses live beside them.
 * @extends {Emitter<SketchEvents>}
 */
export class Sketch extends Emitter {
  #strokes;
  #clock;
  /** @type {Map<number, number>} */
  #guesses = new Map();
  /** @type {Edit[]} */
  #undo = [];
  /** @type {Edit[]} */
  #redo = [];

  /** @param {Page} [page] already checked @param {SketchOptions} [options] */
  constructor({ strokes, ...details } = { strokes: [] }, options = {}) {
    super();
    this.id = options.id ?? randomId();
    this.name = options.name ?? "Untitled";
    /** @type {Divider} */
    this.divider = options.divider ?? {};
    this.keepClasses = options.keepClasses ?? false;
    /** Every key of the page but its strokes. */
    this.details = details;
    const bare = strokes.map(({ predicted, p_text, ...stroke }, position) => {
      const id = stroke.id ?? position;
      if (predicted || p_text !== undefined) this.#guesses.set(id, p_text ?? Number(predicted === "text"));
      return { ...stroke, id };
    });
    this.#strokes = new StrokeSet(bare, options.ranks);
    this.#clock = new Clock(bare);
  }

  get strokes() {
    return this.#strokes.ordered;
  }

  get size() {
    return this.#strokes.size;
  }

  get unitsPerMm() {
    return this.details.units_per_mm ?? CSS_UNITS_PER_MM;
  }

  get meta() {
    return this.details.meta ?? {};
  }

  get symbols() {
    return this.details.symbols ?? [];
  }

  get title() {
    return typeof this.meta.title === "string" && this.meta.title ? this.meta.title : this.name;
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  get canRedo() {
    return this.#redo.length > 0;
  }

  /** @param {number} id */
  stroke(id) {
    return this.#strokes.get(id);
  }

  /** Sorts strokes into drawing order. @param {number} id */
  rank(id) {
    return this.#strokes.rank(id);
  }

  /** Those of the ids that are on the page, in drawing order. @param {Iterable<number>} ids */
  find(ids) {
    return [...ids].sort((a, b) => this.rank(a) - this.rank(b)).flatMap((id) => this.stroke(id) ?? []);
  }

  /** @param {Box} box */
  within(box) {
    return this.#strokes.within(box);
  }

  /** @param {Box} box */
  anyWithin(box) {
    return this.#strokes.anyWithin(box);
  }

  bounds() {
    return boundsOf(this.strokes);
  }

  /** The nearest stroke within reach. @param {Point} point @param {number} reach @param {(stroke: Stroke) => unknown} [accept] */
  strokeAt(point, reach, accept = () => true) {
    let nearest;
    for (const stroke of this.within(grow(boxAround([point]), reach)).filter(accept)) {
      const away = distanceToStroke(stroke, point);
      if (away <= reach) [nearest, reach] = [stroke, away];
    }
    return nearest;
  }

  /** @param {number} id */
  pText(id) {
    return this.#guesses.get(id);
  }

  /** @param {number} id @returns {Label | undefined} */
  guessOf(id) {
    const p = this.pText(id);
    return p === undefined ? undefined : p >= 0.5 ? "text" : "shape";
  }

  /** @param {Stroke} stroke */
  classOf(stroke) {
    return stroke.label ?? this.guessOf(stroke.id);
  }

  /** @param {Stroke} stroke */
  isUnsure(stroke) {
    return !stroke.label && Math.abs((this.pText(stroke.id) ?? 0) - 0.5) < UNSURE_MARGIN;
  }

  /** @param {Guess[]} guesses */
  setGuesses(guesses) {
    const changed = guesses.filter(({ id, p_text }) => this.pText(id) !== p_text);
    for (const { id, p_text } of changed) this.#guesses.set(id, p_text);
    const ids = changed.map(({ id }) => id);
    if (ids.length) this.emit("classes", ids);
  }

  /** The page as it is saved, or just some of its strokes. @param {readonly Stroke[]} [strokes] @returns {Page} */
  toPage(strokes = this.strokes) {
    const guessed = strokes.map((stroke) => {
      const predicted = this.guessOf(stroke.id);
      return predicted ? { ...stroke, predicted, p_text: this.pText(stroke.id) } : stroke;
    });
    return { ...FORMAT, units_per_mm: this.unitsPerMm, ...this.details, strokes: guessed };
  }

  /** @param {Omit<Stroke, "id">} ink timed by pointer events */
  draw(ink) {
    const stroke = this.#clock.drawn({ id: this.#strokes.newId(), ...ink });
    this.edit({ added: [stroke] });
    return stroke;
  }

  /** Adds copies of another page's strokes and symbols. @param {Page} page in this page's units @returns {number[]} their ids */
  paste({ strokes, symbols = [] }) {
    const ids = new Map(strokes.map(({ id }) => [id, this.#strokes.newId()]));
    const copies = strokes.map(({ predicted, p_text, ...stroke }) => {
      const id = /** @type {number} */ (ids.get(stroke.id));
      if (p_text !== undefined) this.#guesses.set(id, p_text);
      return { ...stroke, id };
    });
    const more = renumberSymbols(symbols, (id) => ids.get(id));
    this.edit({ added: this.#clock.pasted(copies), symbols: more.length ? [...this.symbols, ...more] : undefined });
    return [...ids.values()];
  }

  /** @param {Iterable<number>} ids */
  remove(ids) {
    const gone = new Set(ids);
    const affected = this.symbols.some((symbol) => mentions(symbol, gone));
    const symbols = affected ? renumberSymbols(this.symbols, (id) => (gone.has(id) ? undefined : id)) : undefined;
    this.edit({ removed: this.find(gone), symbols });
  }

  /** @param {Iterable<number>} ids @param {Label | null} label null leaves the strokes to the divider again */
  setLabel(ids, label) {
    const removed = this.find(ids).filter((stroke) => (stroke.label ?? null) !== label || stroke.confirmed);
    const added = removed.map(({ label: _, confirmed, ...stroke }) => (label ? { ...stroke, label } : stroke));
    this.edit({ removed, added });
  }

  /** Turns every guess into a label. @returns {number} how many */
  confirmAll() {
    const removed = this.strokes.filter((stroke) => !stroke.label && this.guessOf(stroke.id));
    const added = removed.map((stroke) => ({ ...stroke, label: this.guessOf(stroke.id), confirmed: true }));
    this.edit({ removed, added });
    return added.length;
  }

  /** @param {InkSymbol[]} symbols */
  setSymbols(symbols) {
    this.edit({ symbols });
  }

  /** @param {string} title */
  rename(title) {
    this.details = { ...this.details, meta: { ...this.meta, title } };
    this.emit("change", { removed: [], added: [], title: true });
  }

  /** @param {Divider} divider */
  setDivider(divider) {
    this.divider = divider;
    this.keepClasses = false;
    this.emit("change", { removed: [], added: [], divider: true });
  }

  /** @param {Partial<Edit>} edit */
  edit({ removed = [], added = [], symbols, meta }) {
    if (!removed.length && !added.length && !symbols && !meta) return;
    this.#redo = [];
    this.#apply({ removed, added, symbols, meta }, this.#undo);
  }

  undo() {
    const edit = this.#undo.pop();
    if (edit) this.#apply(edit, this.#redo);
  }

  redo() {
    const edit = this.#redo.pop();
    if (edit) this.#apply(edit, this.#undo);
  }

  /** @param {Edit} edit @param {Edit[]} history gets the edit that reverses it */
  #apply({ removed, added, symbols, meta }, history) {
    history.push({ removed: added, added: removed, symbols: symbols && this.symbols, meta: meta && this.meta });
    const ink = removed.length !== added.length || added.some((stroke, i) => stroke.x !== removed[i].x);
    this.#strokes.replace(removed, added);
    if (symbols) this.details = { ...this.details, symbols };
    // Renaming is not a step in the history, so no step may take a title back.
    if (meta) this.details = { ...this.details, meta: { ...meta, title: this.meta.title } };
    if (ink) this.keepClasses = false;
    // What a file's `recognised` said was about the ink as it was.
    if (ink && this.details.recognised) this.details = { ...this.details, recognised: undefined };
    const labels = [...removed, ...added].some(({ label }) => label);
    this.emit("change", { removed, added, ink, labels, symbols: !!symbols, meta: !!meta });
  }
}
