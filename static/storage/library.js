/** @import {ViewState} from "../canvas/view.js" */
/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Summary} from "./database.js" */
import { Emitter } from "../emitter.js";
import { Autosave } from "./autosave.js";
import { deleteSketch, readSketch, readSummaries, readSummary } from "./database.js";

/** @typedef {{state: void, forked: Sketch, edited: Sketch, elsewhere: string}} LibraryEvents */

/**
 * All of a person's sketches. Those used on this visit also stay in memory, with their undo history,
 * so nothing is out of reach when storage is full or blocked.
 * @extends {Emitter<LibraryEvents>}
 */
export class Library extends Emitter {
  /** @type {Set<Autosave>} */
  #open = new Set();
  #otherTabs = new BroadcastChannel("strokewise");

  constructor() {
    super();
    this.#otherTabs.onmessage = ({ data }) => this.emit("elsewhere", data);
  }

  get isSaved() {
    return [...this.#open].every(({ isSaved }) => isSaved);
  }

  /** Why some ink is not stored, if any is not. */
  get error() {
    return [...this.#open].find(({ error, isSaved }) => error && !isSaved)?.error;
  }

  /** Keeps the sketch stored from now on. @param {Sketch} sketch @param {{summary?: Summary, view?: ViewState}} [stored] */
  keep(sketch, stored = {}) {
    const known = this.#find(sketch.id);
    if (known?.sketch === sketch) return known;
    this.#forget(sketch.id);
    const autosave = new Autosave(sketch, stored);
    this.#open.add(autosave);
    for (const name of /** @type {const} */ (["busy", "saved", "failed"])) {
      autosave.on(name, () => this.emit("state", undefined));
    }
    autosave.on("forked", () => this.emit("forked", sketch));
    autosave.on("saved", (edited) => {
      if (!edited) return;
      this.#otherTabs.postMessage(sketch.id);
      this.emit("edited", sketch);
    });
    return autosave;
  }

  /** Newest first. */
  async list() {
    const stored = await readSummaries().catch(() => []);
    const unsaved = [...this.#open].filter(({ isSaved }) => !isSaved).map(({ summary }) => summary);
    const byId = new Map([...stored, ...unsaved].map((summary) => [summary.id, summary]));
    return [...byId.values()].sort((a, b) => b.updated - a.updated);
  }

  /** The latest state of a sketch. @param {string} id @returns {Promise<{sketch: Sketch, summary: Summary, view?: ViewState} | undefined>} */
  async read(id) {
    const open = this.#find(id);
    if (!open) return readSketch(id);
    const newer = open.isSaved && ((await readSummary(id).catch(() => undefined))?.revision ?? 0) > open.revision;
    const stored = newer ? await readSketch(id) : undefined;
    // An edit made here while that was being read must not be dropped for it.
    return stored && open.isSaved && open.sketch.id === id ? stored : open;
  }

  /** @param {string} id */
  async delete(id) {
    const neverStored = this.#find(id)?.revision === 0;
    this.#forget(id);
    this.emit("state", undefined);
    if (!neverStored) await deleteSketch(id);
  }

  flush() {
    for (const autosave of this.#open) autosave.flush();
  }

  /** @param {string} id */
  #find(id) {
    return [...this.#open].find(({ sketch }) => sketch.id === id);
  }

  /** @param {string} id */
  #forget(id) {
    const autosave = this.#find(id);
    autosave?.stop();
    if (autosave) this.#open.delete(autosave);
  }
}
