/** Research tools stay in a panel, which loads when it is first asked for. */
/** @import {App} from "../app.js" */
import { button, h } from "../ui/dom.js";
import { clearNotice, notice } from "../ui/messages.js";
import { isDefault, nameOf, useDivider } from "./dividers.js";

/** @param {App} app */
export function install(app) {
  /** @type {(tab?: string) => Promise<void>} */
  const open = async (tab) => (await import("./panel.js")).openPanel(app, tab);
  const toggle = () => (document.querySelector(".research") ? app.panel.close() : open());
  app.slots.actions.append(button({ label: "Research", icon: "research", keys: "r", onClick: toggle }));
  app.addCommand({ label: "Research tools", icon: "research", keys: "r", run: toggle });
  app.addCommand({ label: "Inspect a stroke", icon: "search", keys: "i", run: () => open("Inspect") });
  remindOfDivider(app, () => open());
  reportRefusals(app);
}

/** A remembered divider must not pass for the default one. @param {App} app @param {() => unknown} open */
function remindOfDivider(app, open) {
  const bar = app.slots.bars.appendChild(h("div", { class: "bar divider-bar" }));
  const update = () => {
    const { divider } = app.sketch;
    bar.hidden = isDefault(divider);
    bar.replaceChildren(
      button({ label: `Divider: ${nameOf(divider)}`, onClick: open }),
      button({ label: "Use the default divider", icon: "close", iconOnly: true, onClick: () => useDivider(app, {}) }),
    );
  };
  app.on("sketch", update);
  app.on("change", ({ divider }) => divider && update());
  update();
}

/** @param {App} app */
function reportRefusals(app) {
  const clear = () => clearNotice("refusal");
  app.engine.addEventListener("refused", (event) => {
    const { divider } = app.sketch;
    const text = `${nameOf(divider)} cannot divide this sketch, so its colours are not up to date: ${/** @type {CustomEvent} */ (event).detail}`;
    notice(
      "refusal",
      text,
      isDefault(divider) ? [] : [{ label: "Use the default divider", run: () => useDivider(app, {}) }],
    );
  });
  app.engine.addEventListener("classes", clear);
  app.on("sketch", clear);
  app.on("change", ({ divider }) => divider && clear());
}
