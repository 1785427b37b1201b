import { button, h, icon } from "./dom.js";

/** @typedef {{label: string, run: () => unknown}} Action */

/** Time to notice a message, and then to read each character of it. */
const TOAST_MS = { base: 4000, perCharacter: 50 };

const toasts = h("div", { class: "toasts", role: "status" });
const notices = h("div", { class: "notices" });
const messages = document.body.appendChild(
  h("aside", { class: "messages", "aria-label": "Messages" }, notices, toasts),
);

addEventListener("failure", (event) => showError(/** @type {CustomEvent} */ (event).detail));

/** A passing message, in place of the last. @param {string} text @param {{action?: Action, error?: boolean}} [options] */
export function toast(text, { action, error } = {}) {
  const element = h("div", { class: error ? "toast error" : "toast" }, error && icon("warning"), h("p", null, text));
  const dismiss = () => element.remove();
  if (action)
    element.appendChild(button({ label: action.label, onClick: action.run })).addEventListener("click", dismiss);
  // An error stays until it has been read.
  if (error) element.append(button({ label: "Dismiss", icon: "close", iconOnly: true, onClick: dismiss }));
  else setTimeout(dismiss, TOAST_MS.base + TOAST_MS.perCharacter * text.length);
  followDialogs();
  toasts.replaceChildren(element);
  return dismiss;
}

export function clearToast() {
  toasts.replaceChildren();
}

/** @param {unknown} error */
export function showError(error) {
  // Closing a share sheet or stopping a task is no failure.
  if (error instanceof DOMException && error.name === "AbortError") return;
  toast(messageOf(error), { error: true });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** A problem that stays on screen until it is over or dismissed. @param {string} id @param {string} text @param {Action[]} [actions] */
export function notice(id, text, actions = []) {
  clearNotice(id);
  const buttons = actions.map(({ label, run }) => button({ label, kind: "outline", onClick: run }));
  const dismiss = button({ label: "Dismiss", icon: "close", iconOnly: true, onClick: () => clearNotice(id) });
  const row = h("div", { class: "row" }, buttons, dismiss);
  notices.append(
    h("div", { class: "notice", role: "alert", "data-notice": id }, icon("warning"), h("p", null, text), row),
  );
}

/** @param {string} id */
export function clearNotice(id) {
  notices.querySelector(`[data-notice="${id}"]`)?.remove();
}

/** A modal dialog covers and disables all that is outside it, so toasts move into the top one. */
export function followDialogs() {
  const home = [...document.querySelectorAll("dialog[open]:not(.popover)")].at(-1) ?? messages;
  if (toasts.parentElement !== home) home.append(toasts);
}

/** Keeps an element among the messages until its owner removes it. @param {HTMLElement} element */
export function pin(element) {
  notices.append(element);
}
