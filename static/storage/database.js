/**
 * The layout of IndexedDB, version 1. Every later release must open it.
 *
 * "sketches" holds a Summary of each sketch. "parts" holds the rest, in pieces small enough that
 * saving an edit costs the same on any page:
 *
 *     [id, "details"]            the page without its strokes, and the sketch's options
 *     [id, "stroke", stroke id]  {stroke, rank}
 *     [id, "guesses", bucket]    [[stroke id, p_text], ...]
 *     [id, "view"]               where the person was looking
 *     [id, "revision", n]        taken by the tab that made the nth save; a second taker fails
 */

/** @import {ViewState} from "../canvas/view.js" */
import { Sketch } from "../ink/sketch.js";
import { connector } from "./connection.js";

/** @typedef {{id: string, title: string, strokes: number, updated: number, revision: number}} Summary */

/** Guesses change by the thousand when the divider does, so neighbouring ids share a record. */
export const GUESSES_PER_BUCKET = 64;
export const STORES = ["sketches", "parts"];

export const database = connector("strokewise", (db) => {
  db.createObjectStore("sketches", { keyPath: "id" });
  db.createObjectStore("parts");
});

/** @returns {Promise<Summary[]>} */
export async function readSummaries() {
  return (await database()).getAll("sketches");
}

/** @param {string} id @returns {Promise<Summary | undefined>} */
export async function readSummary(id) {
  return (await database()).get("sketches", id);
}

/** @param {string} id @returns {Promise<{sketch: Sketch, summary: Summary, view?: ViewState} | undefined>} */
export async function readSketch(id) {
  const transaction = (await database()).transaction(STORES);
  const parts = transaction.objectStore("parts");
  const [summary, details, view, records, buckets] = await Promise.all([
    transaction.objectStore("sketches").get(id),
    parts.get([id, "details"]),
    parts.get([id, "view"]),
    parts.getAll(startingWith(id, "stroke")),
    parts.getAll(startingWith(id, "guesses")),
  ]);
  if (!summary || !details) return undefined;
  const guesses = new Map(buckets.flat());
  records.sort((a, b) => a.rank - b.rank);
  const strokes = records.map(({ stroke }) => ({ ...stroke, p_text: guesses.get(stroke.id) }));
  const sketch = new Sketch(
    { ...details.page, strokes },
    { ...details.options, id, ranks: records.map(({ rank }) => rank) },
  );
  return { sketch, summary, view };
}

/** Browsers differ in the error that a second taker gets, so this asks. @param {string} id @param {number} revision */
export function isRevisionTaken(id, revision) {
  return database()
    .then((db) => db.count("parts", [id, "revision", revision]))
    .then(Boolean, () => false);
}

/** @param {string} id */
export async function deleteSketch(id) {
  const transaction = (await database()).transaction(STORES, "readwrite");
  await Promise.all([
    transaction.objectStore("sketches").delete(id),
    transaction.objectStore("parts").delete(startingWith(id)),
    transaction.done,
  ]);
}

/** Arrays sort after every string and number. @param {...string} prefix */
function startingWith(...prefix) {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}
