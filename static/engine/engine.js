/** The page's handle on Python, which runs in a worker so that the pen never waits for it. */

import { Mirror } from "./mirror.js";
import { keepOffline } from "./offline.js";
import { spawn } from "./spawn.js";

/**
 * @typedef {import("./mirror.js").Ink} Ink
 * @typedef {{id: number, p_text: number}} StrokeClass
 * @typedef {{name?: string, model?: string, title?: string, grouping?: string}} DividerChoice
 *   A shipped divider's name, or a model file's text and what to call it.
 * @typedef {{bytes?: Uint8Array | ArrayBuffer, signal?: AbortSignal, onProgress?: (done: number) => void}} CallOptions
 * @typedef {{resolve: (result: any) => void, reject: (error: Error) => void, onProgress?: (done: number) => void}} Call
 */

/** Ink that crashes every new worker must not restart it for ever. */
const MOST_CRASHES = 3;
const CRASH_MEMORY_MS = 60_000;
/** The rest of Python downloads after the first colour, or after this long if nothing is drawn. */
const IDLE_MS = 2500;

/**
 * Fires these CustomEvents:
 * - `state`, when `state` changes.
 * - `progress`, whose detail is the share done: of loading, then of dividing a large page. It ends at 1.
 * - `classes`, whose detail is a `StrokeClass` for each stroke that is new or has a new answer.
 * - `refused`, whose detail says why the divider cannot be used, or cannot divide this ink.
 */
export class Engine extends EventTarget {
  /** @type {"loading" | "ready" | "failed"} */
  state = "loading";
  /** Why Python is not running, when it has failed. */
  error = "";
  progress = 0;
  /** Resolves once downloads that can wait would no longer delay the first colour. @type {Promise<void>} */
  idle;

  /** @type {Worker | undefined} */
  #worker;
  #mirror = new Mirror();
  /** @type {Ink} */
  #ink = { strokes: [] };
  /** @type {DividerChoice | undefined} */
  #divider;
  /** @type {Map<number, Call>} */
  #calls = new Map();
  #lastCall = 0;
  /** @type {number[]} */
  #crashTimes = [];
  #becomeIdle = () => {};

  constructor() {
    super();
    this.idle = new Promise((resolve) => {
      this.#becomeIdle = resolve;
    });
    this.idle.then(keepOffline);
    this.#start();
  }

  retry() {
    this.#crashTimes = [];
    if (this.state === "failed") this.#start();
  }

  /** Call after each change; only the difference is sent. @param {Ink} ink */
  setInk(ink) {
    this.#ink = ink;
    const edit = this.#mirror.update(ink);
    if (edit) this.#worker?.postMessage(edit);
  }

  /** @param {DividerChoice} choice */
  setDivider({ name = "default", model, title, grouping = "single" }) {
    const isDefault = name === "default" && !model && grouping === "single";
    // Choosing a divider waits for the rest of Python, which the default one must not do at the start.
    if (isDefault && !this.#divider) return;
    this.#divider = { name, model: model ?? undefined, title, grouping };
    this.#worker?.postMessage({ kind: "divider", ...this.#divider });
  }

  /**
   * Runs `strokewise.browser.<module>.<function>(session, **args)`, with `bytes` as its argument `data`.
   * Bytes come back as a Uint8Array, whether they are the whole result or values of its top level.
   * @param {string} name @param {object} [args] @param {CallOptions} [options] @returns {Promise<any>}
   */
  call(name, args = {}, { bytes, signal, onProgress } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (!this.#worker) throw new Error(this.error);
      const id = ++this.#lastCall;
      this.#worker.postMessage({ kind: "call", id, name, args, bytes: bytes && new Uint8Array(bytes) });
      this.#calls.set(id, { resolve, reject, onProgress });
      signal?.addEventListener("abort", () => {
        if (this.#calls.delete(id)) this.#worker?.postMessage({ kind: "cancel", id });
        reject(signal.reason);
      });
    });
  }

  #start() {
    const { worker, listen } = spawn();
    this.#worker = worker;
    listen((message) => worker === this.#worker && this.#receive(message));
    this.#mirror = new Mirror();
    if (this.#divider) worker.postMessage({ kind: "divider", ...this.#divider });
    this.setInk(this.#ink);
    this.idle.then(() => worker.postMessage({ kind: "rest" }));
    this.progress = 0;
    this.#setState("loading");
  }

  /** @param {Record<string, any>} message */
  #receive(message) {
    const call = this.#calls.get(message.id);
    if (message.trace) console.error(message.trace);
    switch (message.kind) {
      case "loading":
      case "dividing":
        return this.#setProgress(Math.min(message.done, 0.99));
      case "ready":
        setTimeout(this.#becomeIdle, IDLE_MS);
        this.#setProgress(1);
        return this.#setState("ready");
      case "classes":
        return this.#colour(message.classes, message.version);
      case "refused":
        this.#setProgress(1);
        return this.#fire("refused", message.message);
      case "working":
        return call?.onProgress?.(message.done);
      case "result":
        this.#calls.delete(message.id);
        return call?.resolve(message.result);
      case "error":
        this.#calls.delete(message.id);
        return call?.reject(new Error(message.message));
      case "locked":
        return this.#watch(message.lock);
      case "failed":
      case "crashed":
        return this.#crash(message.message);
    }
  }

  /** @param {StrokeClass[]} classes @param {number} version */
  #colour(classes, version) {
    const current = classes.filter(({ id }) => this.#mirror.holds(id, version));
    this.#setProgress(1);
    this.#fire("classes", current);
    if (current.length) this.#becomeIdle();
  }

  /** @param {string} lock */
  #watch(lock) {
    const worker = this.#worker;
    navigator.locks
      .request(lock, () => worker === this.#worker && this.#crash("its worker was stopped."))
      .catch(() => {});
  }

  /** @param {string} reason */
  #crash(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    const wasRunning = this.state === "ready";
    const error = `${wasRunning ? "Python stopped" : "Python could not start"}: ${reason}`;
    for (const call of this.#calls.values()) call.reject(new Error(error));
    this.#calls.clear();
    this.#crashTimes = [...this.#crashTimes.filter((time) => Date.now() - time < CRASH_MEMORY_MS), Date.now()];
    if (wasRunning && this.#crashTimes.length < MOST_CRASHES) this.#start();
    else this.#setState("failed", error);
  }

  /** @param {Engine["state"]} state */
  #setState(state, error = "") {
    this.state = state;
    this.error = error;
    this.#fire("state", state);
  }

  /** @param {number} done */
  #setProgress(done) {
    if (done === this.progress) return;
    this.progress = done;
    this.#fire("progress", done);
  }

  /** @param {string} type @param {unknown} detail */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
