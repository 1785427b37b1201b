/** @import {App} from "../app.js" */
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/messages.js";

/** Long enough to span the pauses within a word, so that Python is left to the pen. */
const PAUSE_MS = 400;

/**
 * Keeps an element filled with Python's answer to a question about the sketch, as the sketch changes.
 * @param {App} app
 * @param {(signal: AbortSignal) => Promise<import("../ui/dom.js").Child[]>} answer
 */
export function keepAnswered(app, answer) {
  const element = h("div", { class: "answer" });
  let asking = new AbortController();
  let timer = 0;

  function cancel() {
    asking.abort();
    clearTimeout(timer);
    element.setAttribute("aria-busy", "true");
  }

  async function ask() {
    cancel();
    asking = new AbortController();
    const { signal } = asking;
    const content = await answer(signal).catch((error) => [h("p", { class: "problem" }, messageOf(error))]);
    if (signal.aborted) return;
    element.replaceChildren(h("div", { class: "stack" }, content));
    element.setAttribute("aria-busy", "false");
  }

  function askSoon() {
    cancel();
    timer = window.setTimeout(ask, PAUSE_MS);
  }

  const changed = app.on("change", ({ ink, labels, divider }) => (ink || labels || divider) && askSoon());
  return { element, ask, stops: [cancel, changed, app.on("sketch", askSoon)] };
}
