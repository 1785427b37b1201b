import { button, h } from "./dom.js";
import { pin } from "./messages.js";

/**
 * Shows how a task is going, with a way to stop it. Quick ones finish before the style sheet lets it appear.
 * @template T
 * @param {string} label
 * @param {(task: {signal: AbortSignal, onProgress: (share: number) => void}) => Promise<T>} run
 */
export async function withProgress(label, run) {
  const stop = new AbortController();
  const bar = h("progress", { "aria-label": label });
  const element = h(
    "div",
    { class: "toast working" },
    bar,
    h("p", null, label),
    button({ label: "Stop", onClick: () => stop.abort() }),
  );
  pin(element);
  try {
    return await run({ signal: stop.signal, onProgress: (share) => bar.setAttribute("value", String(share)) });
  } finally {
    element.remove();
  }
}
