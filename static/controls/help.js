/** @import {App} from "../app.js" */
import { picture } from "../canvas/picture.js";
import { Sketch } from "../ink/sketch.js";
import { openDialog } from "../ui/dialog.js";
import { byId, h } from "../ui/dom.js";
import { describeKeys } from "../ui/keys.js";
import { commandButton } from "./command-button.js";

/** @type {[Partial<import("../ink/types.js").Stroke>, string, string][]} */
const LEGEND = [
  [{ p_text: 1 }, "Text", "Fine and blue."],
  [{ p_text: 0 }, "Shape", "Heavier and red."],
  [{ p_text: 0.5 }, "Unsure", "Beaded. Worth a look."],
  [{ label: "text" }, "Labelled", "Tinted. No guess will change it."],
  [{}, "Waiting", "Grey until Python has seen it."],
];

const GESTURES = [
  ["Pan", "Two fingers, the wheel, or Space and drag"],
  ["Zoom", `Pinch, or ${describeKeys("mod")} and the wheel`],
  ["Move ink", "Lasso it, then drag or use the arrow keys"],
  ["Correct a class", "Tap or loop with the Correct tool"],
  ["Turn a file's pages", "[ and ]"],
];

/** @param {App} app */
export function install(app) {
  const help = app.addCommand({
    label: "Help and shortcuts",
    icon: "help",
    keys: "?",
    menu: "more",
    run: () => showHelp(app),
  });
  byId("help").append(commandButton(help));

  // Safari has no such event: there, the help sheet says how.
  addEventListener("beforeinstallprompt", (event) => {
    const offer = /** @type {Event & {prompt: () => Promise<unknown>}} */ (event);
    // On a phone the browser's own banner would cover the tools.
    event.preventDefault();
    const withdraw = () => {
      app.commands = app.commands.filter(({ icon }) => icon !== "install");
    };
    withdraw();
    app.addCommand({
      label: "Install as an app",
      icon: "install",
      menu: "more",
      run: () => offer.prompt().finally(withdraw),
    });
  });
}

/** @param {App} app */
function showHelp(app) {
  const rows = (/** @type {(string | Node)[][]} */ pairs) =>
    h(
      "dl",
      { class: "pairs" },
      pairs.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value))),
    );
  const shortcuts = app.commands.flatMap(({ label, keys, menu }) =>
    keys && !keys.startsWith("arrow")
      ? [[menu === "save" ? `Save: ${label}` : label, h("kbd", null, describeKeys(keys))]]
      : [],
  );
  const legend = LEGEND.map(([look, name, meaning]) =>
    h(
      "li",
      null,
      sample(look, app),
      h("span", null, h("strong", null, name), " ", h("span", { class: "muted" }, meaning)),
    ),
  );
  openDialog({
    title: "Help",
    wide: true,
    content: [
      h(
        "p",
        null,
        "Strokewise tells writing from shapes as you draw. It runs on this device: your ink is never uploaded.",
      ),
      h(
        "div",
        { class: "halves" },
        h("section", null, h("h3", null, "The ink"), h("ul", { class: "ink-legend" }, legend)),
        h("section", null, h("h3", null, "Getting around"), rows(GESTURES)),
      ),
      h("h3", null, "Keeping your work"),
      h(
        "p",
        null,
        "Every change is saved in this browser, but Safari clears a site after a week without a visit. Install the page ",
        "(on an iPad: Share, then Add to Home Screen), and back up from Your sketches.",
      ),
      h("section", { class: "shortcuts" }, h("h3", null, "Keys"), rows(shortcuts)),
      h("p", { class: "small" }, h("a", { href: "licences.txt", target: "_blank" }, "Licences")),
    ],
  });
}

/** A wave, painted as the page would paint it. @param {Partial<import("../ink/types.js").Stroke>} look @param {App} app */
function sample(look, { surface }) {
  const x = Array.from({ length: 45 }, (_, i) => i);
  const sketch = new Sketch({ strokes: [{ id: 0, x, y: x.map((i) => 6 * Math.sin(i / 7)), ...look }] });
  const canvas = picture(sketch, { width: 64, height: 32, marks: true, hollow: surface.look.hollow });
  canvas.setAttribute("aria-hidden", "true");
  return canvas;
}
