/** @import {App} from "../app.js" */
import { button, h, icon, plural, setPressed, setText } from "../ui/dom.js";
import { openMenu } from "../ui/popover.js";
import { openExportMenu } from "./exports.js";
import { DOMAINS, domainOf, setDomain } from "./said.js";

/** The Tidy view's controls. */
export class Bar {
  #app;
  #domain;
  #ink;
  #review;
  #export;
  #progress = h("progress", { "aria-label": "Tidying", max: 1 });

  /** @param {App} app @param {{toggleInk: () => void, review: () => void}} actions */
  constructor(app, { toggleInk, review }) {
    this.#app = app;
    this.#domain = button({ label: "", onClick: () => this.#chooseDomain() });
    this.#domain.append(icon("down"));
    this.#ink = button({ label: "Show the ink", icon: "eye", iconOnly: true, onClick: toggleInk });
    this.#review = button({ label: "", onClick: review });
    this.#review.classList.add("review");
    this.#review.title = "Go through the labels that could not be read";
    this.#export = button({
      label: "Export",
      icon: "download",
      kind: "primary",
      onClick: () => openExportMenu(app, this.#export),
    });
    for (const opener of [this.#domain, this.#export]) opener.setAttribute("aria-haspopup", "menu");
    const controls = [this.#domain, this.#ink, this.#review, this.#export, this.#progress];
    this.element = h("div", { class: "bar tidy-bar", role: "group", "aria-label": "Tidy" }, controls);
  }

  /** @param {{unread: number, inkShown: boolean}} state */
  update({ unread, inkShown }) {
    const { sketch } = this.#app;
    setText(this.#domain.children[0], DOMAINS[domainOf(sketch)]);
    this.#domain.setAttribute("aria-label", `Kind of diagram: ${DOMAINS[domainOf(sketch)]}`);
    setText(this.#review.children[0], plural(unread, "unread", "unread"));
    this.#review.hidden = !unread;
    setPressed(this.#ink, inkShown);
    this.#export.disabled = !sketch.size;
  }

  /** @param {number | null} share null when there is nothing to wait for */
  showProgress(share) {
    this.#progress.hidden = !share;
    this.#progress.value = share ?? 0;
  }

  #chooseDomain() {
    const { sketch } = this.#app;
    const items = Object.entries(DOMAINS).map(([name, label]) => ({
      label,
      checked: name === domainOf(sketch),
      run: () => setDomain(sketch, name),
    }));
    openMenu(this.#domain, [items], "Kind of diagram");
  }
}
