/** @import {ViewState} from "../canvas/view.js" */
/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Summary} from "./database.js" */
import { unwrap } from "idb";
import { Emitter } from "../emitter.js";
import { randomId } from "../ink/ids.js";
import { database, GUESSES_PER_BUCKET, isRevisionTaken, STORES } from "./database.js";

/** What storage has not got yet. @typedef {{strokes: Set<number>, buckets: Set<number>, details: boolean, view: boolean}} Unsaved */

/** @typedef {{busy: void, saved: boolean, failed: unknown, forked: void}} AutosaveEvents `saved` tells whether the sketch was edited */

/**
 * Writes a sketch's changes as they happen, and only what changed. A blank sketch is not stored until it is touched.
 * If another tab has saved the same sketch meanwhile, this one carries on as a copy, so both keep their ink.
 * @extends {Emitter<AutosaveEvents>}
 */
export class Autosave extends Emitter {
  #unsaved = nothing();
  #writes = 0;
  #stop;
  /** @type {unknown} why the last write failed */
  error;

  /** @param {Sketch} sketch @param {{summary?: Summary, view?: ViewState}} stored */
  constructor(sketch, { summary, view }) {
    super();
    this.sketch = sketch;
    this.view = view;
    this.revision = summary?.revision ?? 0;
    this.updated = summary?.updated ?? Date.now();
    let { details, keepClasses } = sketch;
    this.#stop = [
      sketch.on("change", ({ removed, added, divider }) => {
        for (const { id } of [...removed, ...added]) this.#markStroke(id);
        this.#unsaved.details ||= !!divider || details !== sketch.details || keepClasses !== sketch.keepClasses;
        ({ details, keepClasses } = sketch);
        this.updated = Date.now();
        this.#save();
      }),
      sketch.on("classes", (ids) => {
        for (const id of ids) this.#unsaved.buckets.add(bucketOf(id));
        this.#save();
      }),
    ];
  }

  /** @returns {Summary} */
  get summary() {
    const { id, title, size } = this.sketch;
    return { id, title, strokes: size, updated: this.updated, revision: this.revision };
  }

  get isSaved() {
    return !this.#writes && !isEdit(this.#unsaved);
  }

  /** @param {ViewState} view */
  saveView(view) {
    this.view = view;
    this.#unsaved.view = true;
    this.#save();
  }

  saveAll() {
    for (const { id } of this.sketch.strokes) this.#markStroke(id);
    this.#unsaved.details = this.#unsaved.view = true;
    this.#save();
  }

  stop() {
    for (const stop of this.#stop) stop();
    this.#unsaved = nothing();
  }

  /** Writes now, even while another write is under way: for a page that is about to close. */
  async flush() {
    const unsaved = this.#unsaved;
    const edited = isEdit(unsaved);
    if (!edited && (!this.revision || !(unsaved.view || unsaved.buckets.size))) return;
    const before = this.revision;
    this.#unsaved = nothing();
    this.revision += Number(edited);
    this.#writes++;
    this.emit("busy", undefined);
    try {
      const intact = await this.#write(unsaved, before);
      // Another tab deleted the sketch, or the browser cleared its storage.
      if (!intact && edited) this.saveAll();
      this.error = undefined;
    } catch (error) {
      if (edited && (await isRevisionTaken(this.sketch.id, before + 1))) this.#fork();
      else this.#keep(unsaved, before, error);
    }
    this.#writes--;
    if (this.error) return this.emit("failed", this.error);
    this.#save();
    this.emit("saved", edited);
  }

  /** One write at a time, so that none lands after an earlier one has lost to another tab. */
  #save() {
    if (!this.#writes) this.flush();
  }

  /** @param {number} id */
  #markStroke(id) {
    this.#unsaved.strokes.add(id);
    this.#unsaved.buckets.add(bucketOf(id));
  }

  /** @param {Unsaved} unsaved @param {number} before the revision being built on @returns {Promise<boolean>} whether that is still stored */
  async #write(unsaved, before) {
    const transaction = unwrap(await database()).transaction(STORES, "readwrite");
    const parts = transaction.objectStore("parts");
    const { sketch } = this;
    const { id, name, divider, keepClasses } = sketch;
    const base = parts.count([id, "revision", before]);
    try {
      if (isEdit(unsaved)) {
        parts.add(true, [id, "revision", before + 1]);
        transaction.objectStore("sketches").put(this.summary);
      }
      if (unsaved.details || !before)
        parts.put({ page: sketch.details, options: { name, divider, keepClasses } }, [id, "details"]);
      if (unsaved.view) parts.put(this.view, [id, "view"]);
      for (const strokeId of unsaved.strokes) {
        const stroke = sketch.stroke(strokeId);
        if (stroke) parts.put({ stroke, rank: sketch.rank(strokeId) }, [id, "stroke", strokeId]);
        else parts.delete([id, "stroke", strokeId]);
      }
      for (const bucket of unsaved.buckets) parts.put(guessesIn(sketch, bucket), [id, "guesses", bucket]);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    // Otherwise the browser waits for this page's next turn, which a closing tab never gets.
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return !before || base.result > 0;
  }

  #fork() {
    this.sketch.id = randomId();
    this.revision = 0;
    this.error = undefined;
    this.sketch.rename(`${this.sketch.title} (copy)`);
    this.saveAll();
    this.emit("forked", undefined);
  }

  /** The next change tries again. @param {Unsaved} unsaved @param {number} revision @param {unknown} error */
  #keep({ strokes, buckets, details, view }, revision, error) {
    for (const id of strokes) this.#unsaved.strokes.add(id);
    for (const bucket of buckets) this.#unsaved.buckets.add(bucket);
    this.#unsaved.details ||= details;
    this.#unsaved.view ||= view;
    this.revision = Math.min(this.revision, revision);
    this.error = error ?? new Error("The browser gave no reason.");
  }
}

/** @returns {Unsaved} */
function nothing() {
  return { strokes: new Set(), buckets: new Set(), details: false, view: false };
}

/** Guesses and the view are nobody's work, so tabs need not agree on them. @param {Unsaved} unsaved */
function isEdit({ strokes, details }) {
  return strokes.size > 0 || details;
}

/** @param {number} id */
function bucketOf(id) {
  return Math.floor(id / GUESSES_PER_BUCKET);
}

/** @param {Sketch} sketch @param {number} bucket */
function guessesIn(sketch, bucket) {
  const ids = Array.from({ length: GUESSES_PER_BUCKET }, (_, i) => bucket * GUESSES_PER_BUCKET + i);
  return ids.filter((id) => sketch.stroke(id) && sketch.guessOf(id)).map((id) => [id, sketch.pText(id)]);
}
