/**
 * Studies in IndexedDB. Keys are paths, so that one range holds all of a study or of a participant:
 * [study] in "studies", [study, writer] in "participants" and [study, writer, diagram] in "sketches".
 */
/** @import {Page} from "../ink/types.js" */
/** @import {Prompt} from "./prompts.js" */

import { Emitter } from "../emitter.js";
import { connector } from "../storage/connection.js";

/** `pin` stays on this device. @typedef {{id: string, title: string, prompts: Prompt[], pin?: string}} Study */
/** `step` is the prompt in hand, or PRACTICE, or one past the last. @typedef {{writer: string, step: number}} Participant */
/** `drawn` and `labelled` are when the ink and the labels last changed. @typedef {{writer: string, diagram: string, drawn?: string, labelled?: string, [key: string]: any}} Meta */
/** @typedef {Page & {meta: Meta}} Collected */
/** @typedef {{studies: Study, participants: Participant, sketches: Collected}} Tables */
/** @typedef {keyof Tables} Table */

export const PRACTICE = -1;
/** @type {Table[]} */
const TABLES = ["studies", "participants", "sketches"];

/**
 * "failed" is a write that storage refused. "elsewhere" gives the id of a study that another tab changed.
 * @type {Emitter<{failed: unknown, elsewhere: string}>}
 */
export const storeEvents = new Emitter();
const otherTabs = new BroadcastChannel("strokewise-studies");
otherTabs.onmessage = ({ data }) => storeEvents.emit("elsewhere", data);

const database = connector("strokewise-studies", (fresh) => TABLES.map((table) => fresh.createObjectStore(table)));

/**
 * Writes that storage has not taken, yet or at all. Reads see them, so that with full or blocked
 * storage a participant can still finish and save a file.
 * @type {Map<string, {table: Table, key: string[], value: any, failed: boolean}>}
 */
const unsaved = new Map();

export function hasUnsaved() {
  return unsaved.size > 0;
}

/** Never rejects: see `storeEvents`. @template {Table} T @param {T} table @param {string[]} key @param {Tables[T]} value */
export async function put(table, key, value) {
  const path = JSON.stringify(key);
  const write = { table, key, value, failed: false };
  unsaved.set(path, write);
  document.body.dataset.saved = "false";
  try {
    const transaction = (await database()).transaction(table, "readwrite");
    const stored = transaction.store.put(value, key);
    // Left to commit by itself, a transaction waits for this page, and a reload would abort it.
    transaction.commit();
    await Promise.all([stored, transaction.done]);
  } catch (error) {
    write.failed = true;
    return storeEvents.emit("failed", error);
  }
  if (unsaved.get(path) === write) unsaved.delete(path);
  document.body.dataset.saved = String(!hasUnsaved());
  otherTabs.postMessage(key[0]);
}

/** Room may have been made since. */
export function retryFailed() {
  const failed = [...unsaved.values()].filter((write) => write.failed);
  return Promise.all(failed.map(({ table, key, value }) => put(table, key, value)));
}

/** @param {string} study @param {Collected} page */
export function putSketch(study, page) {
  return put("sketches", [study, page.meta.writer, page.meta.diagram], page);
}

/** Everything at or under a path. @template {Table} T @param {T} table @param {string[]} path @returns {Promise<Tables[T][]>} */
export async function getAll(table, path) {
  const pending = [...unsaved].filter(([, write]) => write.table === table && under(path).includes(write.key));
  /** @type {Map<string, Tables[T]>} */
  const found = new Map();
  const store = (await database().catch(() => undefined))?.transaction(table).store;
  if (store) {
    const [keys, values] = await Promise.all([store.getAllKeys(under(path)), store.getAll(under(path))]);
    for (const [index, key] of keys.entries()) found.set(JSON.stringify(key), values[index]);
  }
  for (const [key, { value }] of pending) found.set(key, value);
  return [...found.values()];
}

/** Deletes a study, a participant or a sketch, with all that is under it. @param {string[]} path */
export async function remove(path) {
  const transaction = (await database().catch(() => undefined))?.transaction(TABLES, "readwrite");
  if (transaction)
    await Promise.all([...TABLES.map((table) => transaction.objectStore(table).delete(under(path))), transaction.done]);
  for (const [name, { key }] of unsaved) if (under(path).includes(key)) unsaved.delete(name);
  otherTabs.postMessage(path[0]);
}

/** An array sorts after every string. @param {string[]} path */
function under(path) {
  return IDBKeyRange.bound(path, [...path, []]);
}
