/** A study's sketches as a set: in order, counted, saved to a file and merged from other devices' files. */
/** @import {Page, Stroke} from "../ink/types.js" */
/** @import {Collected, Study} from "./store.js" */
import { plural } from "../ui/dom.js";
import { download, fileName } from "../ui/files.js";
import { getAll, put, putSketch } from "./store.js";

export const byWriter = new Intl.Collator("en", { numeric: true }).compare;

/** @param {number} count */
export function countSketches(count) {
  return plural(count, "sketch", "sketches");
}

/** By participant, then by prompt. @param {Study} study @param {...string} writer one participant's, or everyone's */
export async function sketchesOf(study, ...writer) {
  const place = (/** @type {Collected} */ page) =>
    study.prompts.findIndex(({ diagram }) => diagram === page.meta.diagram);
  const pages = (await getAll("sketches", [study.id, ...writer])).filter(({ strokes }) => strokes.length);
  return pages.sort((a, b) => byWriter(a.meta.writer, b.meta.writer) || place(a) - place(b));
}

/** @param {{strokes: readonly Stroke[]}} page */
export function isLabelled({ strokes }) {
  return strokes.every(({ label }) => label);
}

/** Saves JSON Lines, a sketch to a line. @param {Study} study @param {...string} writer */
export async function saveSet(study, ...writer) {
  const pages = await sketchesOf(study, ...writer);
  if (!pages.length) throw new Error("There are no sketches to save yet.");
  download(
    pages.map((page) => `${JSON.stringify(page)}\n`).join(""),
    fileName([...writer, study.title].join(" "), "jsonl"),
  );
  return pages;
}

/** Whether a page from a file is one participant's answer to one of the study's prompts. @param {Study} study @param {Page} page @returns {page is Collected} */
export function answers(study, page) {
  const { meta, strokes } = page;
  const named = typeof meta?.writer === "string" && meta.writer !== "";
  return named && strokes.length > 0 && study.prompts.some(({ diagram }) => diagram === meta.diagram);
}

/** Merging the same file again changes nothing. @param {Study} study @param {Collected[]} pages @returns {Promise<string>} what happened */
export async function mergeInto(study, pages) {
  const keyOf = (/** @type {Collected} */ { meta }) => JSON.stringify([meta.writer, meta.diagram]);
  const set = new Map((await sketchesOf(study)).map((page) => [keyOf(page), page]));
  const counts = { new: 0, updated: 0, "already here": 0 };
  const writes = [];
  for (const theirs of pages) {
    const ours = set.get(keyOf(theirs));
    const page = ours ? reconcile(ours, theirs) : theirs;
    counts[page === ours ? "already here" : ours ? "updated" : "new"]++;
    if (page === ours) continue;
    set.set(keyOf(page), page);
    writes.push(putSketch(study.id, { ...page, meta: { ...page.meta, study: study.id } }));
  }
  const known = new Set((await getAll("participants", [study.id])).map(({ writer }) => writer));
  for (const writer of new Set(pages.map(({ meta }) => meta.writer))) {
    const open = study.prompts.findIndex(({ diagram }) => !set.has(JSON.stringify([writer, diagram])));
    const step = open < 0 ? study.prompts.length : open;
    if (!known.has(writer)) writes.push(put("participants", [study.id, writer], { writer, step }));
  }
  await Promise.all(writes);
  const parts = Object.entries(counts).flatMap(([outcome, count]) => (count ? `${count} ${outcome}` : []));
  return `Merged ${countSketches(pages.length)}: ${parts.join(", ")}.`;
}

/**
 * The later drawing stands. Its strokes take the labels of both copies, the later where they differ.
 * @param {Collected} ours @param {Collected} theirs @returns {Collected} `ours` itself if theirs adds nothing
 */
function reconcile(ours, theirs) {
  /** @param {"drawn" | "labelled"} when */
  const oldestFirst = (when) =>
    String(theirs.meta[when] ?? "") > String(ours.meta[when] ?? "") ? [ours, theirs] : [theirs, ours];
  const [, page] = oldestFirst("drawn");
  const labellings = oldestFirst("labelled");
  const labelled = labellings.flatMap(({ strokes }) => strokes.filter(({ label }) => label));
  const labels = new Map(labelled.map((stroke) => [inkOf(stroke), stroke]));
  const strokes = page.strokes.map((stroke) => labels.get(inkOf(stroke)) ?? stroke);
  if (page === ours && strokes.every(({ label }, index) => label === ours.strokes[index].label)) return ours;
  const blind = [ours, theirs].every(({ meta }) => meta.labelling !== "guesses");
  const labelling = blind ? labellings[1].meta.labelling : "guesses";
  return { ...page, strokes, meta: { ...page.meta, labelled: labellings[1].meta.labelled, labelling } };
}

/** @param {Stroke} stroke */
function inkOf({ id, x, y }) {
  return JSON.stringify([id, x, y]);
}
