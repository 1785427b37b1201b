/** @import {Box, Stroke} from "./types.js" */
import RBush from "rbush";
import { boxOf } from "./geometry.js";

/** @typedef {Box & {stroke: Stroke}} Entry */

/** Strokes by id, by place and in drawing order. A stroke that comes back takes its old place in the order. */
export class StrokeSet {
  /** @type {Map<number, Entry>} */
  #entries = new Map();
  /** @type {RBush<Entry>} */
  #tree = new RBush();
  /** @type {Map<number, number>} */
  #ranks = new Map();
  #nextRank = 0;
  #nextId = 0;
  /** @type {readonly Stroke[] | undefined} */
  #ordered;

  /** @param {Stroke[]} strokes in drawing order @param {number[]} [ranks] their places, if stored before */
  constructor(strokes, ranks = []) {
    for (const [i, rank] of ranks.entries()) this.#ranks.set(strokes[i].id, rank);
    this.#nextRank = (ranks.at(-1) ?? -1) + 1;
    this.replace([], strokes);
  }

  get size() {
    return this.#entries.size;
  }

  get ordered() {
    this.#ordered ??= this.#inOrder([...this.#entries.values()]);
    return this.#ordered;
  }

  newId() {
    return this.#nextId++;
  }

  /** @param {number} id */
  get(id) {
    return this.#entries.get(id)?.stroke;
  }

  /** @param {number} id */
  rank(id) {
    return this.#ranks.get(id) ?? 0;
  }

  /** Those whose boxes meet `box`, in drawing order. @param {Box} box */
  within(box) {
    return this.#inOrder(this.#tree.search(box));
  }

  /** @param {Box} box */
  anyWithin(box) {
    return this.#tree.collides(box);
  }

  /** @param {readonly Stroke[]} removed @param {readonly Stroke[]} added */
  replace(removed, added) {
    for (const { id } of removed) {
      this.#tree.remove(/** @type {Entry} */ (this.#entries.get(id)));
      this.#entries.delete(id);
    }
    const appending = !removed.length && added.every(({ id }) => !this.#ranks.has(id));
    this.#ordered = appending ? this.#ordered?.concat(added) : undefined;
    const entries = added.map((stroke) => ({ ...boxOf(stroke), stroke }));
    for (const entry of entries) {
      const { id } = entry.stroke;
      this.#entries.set(id, entry);
      if (!this.#ranks.has(id)) this.#ranks.set(id, this.#nextRank++);
      this.#nextId = Math.max(this.#nextId, id + 1);
    }
    this.#tree.load(entries);
  }

  /** @param {Entry[]} entries */
  #inOrder(entries) {
    return entries.map(({ stroke }) => stroke).sort((a, b) => this.rank(a.id) - this.rank(b.id));
  }
}
