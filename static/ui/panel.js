import { button, h } from "./dom.js";

/** The one side panel, a bottom sheet on a phone. The canvas stays usable beside it. */
export class Panel {
  /** @type {(() => void) | undefined} */
  #onClose;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** @param {{title: string, content: import("./dom.js").Child | import("./dom.js").Child[], onClose?: () => void}} options */
  open({ title, content, onClose }) {
    this.close();
    this.#onClose = onClose;
    const close = button({ label: "Close panel", icon: "close", iconOnly: true, onClick: () => this.close() });
    this.element.replaceChildren(
      h("div", { class: "sheet-head" }, h("h2", null, title), close),
      h("div", { class: "sheet-body", tabindex: 0 }, content),
    );
    this.element.setAttribute("aria-label", title);
    this.element.hidden = false;
    document.body.classList.add("panel-open");
  }

  close() {
    const onClose = this.#onClose;
    this.#onClose = undefined;
    this.element.hidden = true;
    this.element.replaceChildren();
    document.body.classList.remove("panel-open");
    onClose?.();
  }
}
