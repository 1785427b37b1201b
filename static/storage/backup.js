/**
 * A backup is ordinary JSON Lines, one sketch a page, so every command reads it too.
 * Each page has one more key, which holds what a sketch has beside its ink.
 */

/** @import {Page} from "../ink/types.js" */
/** @import {Library} from "./library.js" */
import { Sketch } from "../ink/sketch.js";

const KEY = "strokewise_backup";
const VERSION = 1;

/** @param {Library} library */
export async function backUp(library) {
  const lines = [];
  for (const { id, updated } of await library.list()) {
    const stored = await library.read(id);
    if (!stored) continue;
    const { name, divider, keepClasses } = stored.sketch;
    const about = { version: VERSION, name, divider, keepClasses, view: stored.view, updated };
    lines.push(`${JSON.stringify({ ...stored.sketch.toPage(), [KEY]: about })}\n`);
  }
  return new Blob(lines, { type: "application/octet-stream" });
}

/** @param {Page[]} pages */
export function isBackup(pages) {
  return pages.length > 0 && pages.every((page) => KEY in page);
}

/**
 * Adds each sketch that the library does not already hold. Nothing is overwritten.
 * @param {Library} library @param {Page[]} pages checked as ink, though the extra key is not
 * @returns {Promise<Sketch[]>} those added
 */
export async function restore(library, pages) {
  const present = new Set();
  for (const { id } of await library.list()) {
    const stored = await library.read(id);
    if (stored) present.add(fingerprint(stored.sketch));
  }
  return pages.flatMap((whole) => {
    const { [KEY]: about, ...page } = /** @type {Page & Record<string, any>} */ (whole);
    const { name, divider, keepClasses, view, updated } = about ?? {};
    const sketch = new Sketch(/** @type {Page} */ (page), {
      name: typeof name === "string" ? name : undefined,
      divider: Object.fromEntries(Object.entries(divider ?? {}).filter(([, value]) => typeof value === "string")),
      keepClasses: keepClasses === true,
    });
    if (present.has(fingerprint(sketch))) return [];
    const autosave = library.keep(sketch, {
      view: [view?.x, view?.y, view?.zoom].every(Number.isFinite) ? view : undefined,
    });
    if (Number.isFinite(updated)) autosave.updated = updated;
    autosave.saveAll();
    return [sketch];
  });
}

/** Equal for sketches with the same name, ink and corrections. @param {Sketch} sketch */
function fingerprint({ title, strokes, symbols }) {
  const ink = strokes.map(({ x, y, label }) => [x, y, label]);
  return JSON.stringify([title, ink, symbols.map((symbol) => Object.entries(symbol).sort())]);
}
