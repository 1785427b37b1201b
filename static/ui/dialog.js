/** @import {Child} from "./dom.js" */
import { button, h } from "./dom.js";
import { followDialogs } from "./messages.js";

/**
 * A modal sheet. Escape, the close button and a tap outside all close it.
 * @param {{title: string, content: Child | Child[], actions?: Child[], wide?: boolean, onClose?: () => void}} options
 */
export function openDialog({ title, content, actions, wide, onClose }) {
  const close = button({ label: "Close", icon: "close", iconOnly: true, onClick: () => dialog.close() });
  const dialog = h(
    "dialog",
    { class: wide ? "dialog wide" : "dialog", "aria-label": title },
    h("div", { class: "sheet-head" }, h("h2", null, title), close),
    // Focus lets the keyboard scroll a long sheet.
    h("div", { class: "sheet-body", tabindex: 0, autofocus: true }, content),
    actions && h("div", { class: "sheet-foot" }, actions),
  );
  if (dialog.querySelector(".sheet-body [autofocus], .sheet-foot [autofocus]"))
    dialog.children[1].removeAttribute("autofocus");
  return showModal(dialog, onClose);
}

/** Shows the dialog until it closes, and then removes it. @param {HTMLDialogElement} dialog @param {() => void} [onClose] */
export function showModal(dialog, onClose) {
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    pressedOutside = target === dialog;
  });
  // Closing on the press would hand the rest of the tap to whatever lies beneath.
  dialog.addEventListener("click", ({ target }) => pressedOutside && target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    followDialogs();
    dialog.remove();
    onClose?.();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {{title: string, message: string, action: string, kind?: "primary" | "danger"}} options @returns {Promise<boolean>} */
export function confirmDialog({ title, message, action, kind = "danger" }) {
  return new Promise((resolve) => {
    /** @type {HTMLDialogElement} */
    const dialog = openDialog({
      title,
      content: h("p", null, message),
      actions: [
        button({ label: "Cancel", kind: "outline", onClick: () => dialog.close() }),
        button({ label: action, kind, onClick: () => dialog.close("yes") }),
      ],
      onClose: () => resolve(dialog.returnValue === "yes"),
    });
  });
}

/** @param {{title: string, label: string, value?: string, action?: string}} options @returns {Promise<string | null>} null if cancelled */
export function promptDialog({ title, label, value = "", action = "Save" }) {
  return new Promise((resolve) => {
    const input = h("input", { type: "text", value, autofocus: true, enterkeyhint: "done" });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      dialog.close("yes");
    };
    /** @type {HTMLDialogElement} */
    const dialog = openDialog({
      title,
      content: h("form", { onsubmit }, h("label", { class: "field" }, label, input)),
      actions: [
        button({ label: "Cancel", kind: "outline", onClick: () => dialog.close() }),
        button({ label: action, kind: "primary", onClick: onsubmit }),
      ],
      onClose: () => resolve(dialog.returnValue === "yes" ? input.value.trim() : null),
    });
    input.select();
  });
}
