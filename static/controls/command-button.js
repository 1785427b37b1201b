import { button } from "../ui/dom.js";

/** A button that runs a command. @param {import("../app.js").Command} command @param {Partial<import("../ui/dom.js").ButtonOptions>} [options] */
export function commandButton({ label, icon, keys, run }, options) {
  return button({ label, icon, keys, iconOnly: true, onClick: run, ...options });
}
