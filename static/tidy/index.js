/** The Tidy switch and commands. What they do is loaded on first use. */

/** @import {App} from "../app.js" */
import { tabSettings } from "../storage/settings.js";
import { attempt, button, setPressed } from "../ui/dom.js";
import { copyAllText, openExportMenu } from "./exports.js";

/** @param {App} app */
export function install(app) {
  const tidy = switchOf(async () => (await import("./view.js")).showTidy(app));
  const boxes = switchOf(async () => (await import("./text-boxes.js")).showTextBoxes(app));

  /** @param {boolean} on */
  const setTidy = (on) => {
    setPressed(toggle, on);
    tabSettings.set("tidy", on);
    return tidy.set(on);
  };
  const toggle = button({ label: "Tidy", icon: "tidy", keys: "t", onClick: () => setTidy(!tidy.on) });
  app.slots.actions.prepend(toggle);
  attempt(() => setTidy(tabSettings.get("tidy", false)));
  app.on("inkNeeded", () => attempt(() => setTidy(false)));

  const enabled = () => app.sketch.size > 0;
  app.addCommand({ label: "Tidy", keys: "t", run: () => setTidy(!tidy.on) });
  app.addCommand({
    label: "Box text groups",
    menu: "view",
    keys: "b",
    checked: () => boxes.on,
    run: () => boxes.set(!boxes.on),
  });
  app.addCommand({
    label: "Export diagram",
    icon: "tidy",
    menu: "save",
    keys: "x",
    enabled,
    run: () => openExportMenu(app, toggle),
  });
  app.addCommand({ label: "Copy all text", icon: "copy", menu: "save", enabled, run: () => copyAllText(app) });
}

/** Something that can be switched off again while it is still loading. @param {() => Promise<() => void>} start gives what stops it */
function switchOf(start) {
  /** @type {Promise<() => void> | undefined} */
  let running;
  return {
    get on() {
      return !!running;
    },
    /** @param {boolean} on */
    async set(on) {
      const before = running;
      running = on ? (running ?? start()) : undefined;
      if (on) await running;
      else (await before)?.();
    },
  };
}
