/** @import {App} from "../app.js" */
import { saidOf } from "./said.js";

/** Longer than the lifts within a word or a shape, so that nothing is tidied half drawn. */
const PAUSE_MS = 700;

/**
 * Keeps one of Python's answers in step with the sketch, without getting in the pen's way.
 * It asks only while no pointer is down, and drops a question as soon as the sketch changes.
 * @template Answer
 */
export class Follower {
  #app;
  #name;
  #listener;
  #stopListening;
  #question = new AbortController();
  #timer = 0;
  /** Whether the last answer is out of date. */
  #due = false;

  /**
   * @param {App} app
   * @param {string} name the Python function
   * @param {{answer: (answer: Answer) => void, progress?: (share: number) => void, failure: (error: unknown) => void}} listener
   */
  constructor(app, name, listener) {
    this.#app = app;
    this.#name = name;
    this.#listener = listener;
    const restarted = () => app.engine.state === "ready" && this.refresh();
    app.engine.addEventListener("state", restarted);
    this.#stopListening = [
      () => app.engine.removeEventListener("state", restarted),
      app.on("sketch", () => this.refresh()),
      app.on("change", ({ ink, title }) => title || this.refresh(ink ? PAUSE_MS : 0)),
      app.surface.on("down", () => this.#drop()),
      app.surface.on("up", () => this.#due && this.refresh(PAUSE_MS)),
    ];
    this.refresh();
  }

  refresh(delay = 0) {
    this.#drop();
    this.#due = true;
    this.#listener.progress?.(0);
    if (!this.#app.surface.drawing) this.#timer = window.setTimeout(() => this.#ask(), delay);
  }

  stop() {
    this.#drop();
    for (const stop of this.#stopListening) stop();
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#question.abort();
  }

  async #ask() {
    this.#question = new AbortController();
    const { signal } = this.#question;
    const { engine, sketch } = this.#app;
    try {
      const answer = await engine.call(
        this.#name,
        { said: saidOf(sketch) },
        { signal, onProgress: this.#listener.progress },
      );
      if (signal.aborted) return;
      this.#due = false;
      this.#listener.answer(answer);
    } catch (error) {
      if (signal.aborted) return;
      this.#due = false;
      this.#listener.failure(error);
    }
  }
}
