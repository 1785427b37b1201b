/** The research panel, a tab for each tool. */
/** @import {App} from "../app.js" */
import { contains } from "../ink/geometry.js";
import { button, h, icon, setPressed } from "../ui/dom.js";
import { calibrationRow } from "./calibration.js";
import { compareTab } from "./compare.js";
import { DIVIDERS, GROUPINGS, useDivider } from "./dividers.js";
import { inspectTab } from "./inspector.js";
import { forgetModel, loadModels, models, openModel } from "./models.js";
import { dividerPicker } from "./picker.js";

/** Its content, and what must be undone when it goes out of sight. @typedef {{content: import("../ui/dom.js").Child[], stops: (() => void)[]}} Tab */

/** @type {Record<string, (app: App) => Tab>} */
const TABS = { Divider: dividerTab, Inspect: inspectTab, Compare: compareTab, Collect: collectTab };
let lastTab = "Divider";

/** @param {App} app */
export async function openPanel(app, first = lastTab) {
  await loadModels();
  /** @type {Tab | undefined} */
  let tab;
  const body = h("div", { class: "stack" });
  const buttons = Object.keys(TABS).map((name) => button({ label: name, onClick: () => show(name) }));
  const stop = () => {
    for (const undo of tab?.stops ?? []) undo();
  };

  /** @param {string} name */
  function show(name) {
    stop();
    lastTab = name;
    tab = TABS[name](app);
    body.replaceChildren(h("div", { class: "stack" }, tab.content));
    body.closest(".sheet-body")?.scrollTo(0, 0);
    for (const each of buttons) setPressed(each, each.textContent === name);
  }

  const tabs = h("div", { class: "tabs", role: "group", "aria-label": "Research tools" }, buttons);
  app.panel.open({ title: "Research", content: h("div", { class: "research stack" }, tabs, body), onClose: stop });
  show(first);
  // Ink that was all in sight stays so, beside the panel.
  const ink = app.sketch.bounds();
  if (ink && contains(app.view.visible(), ink)) app.view.reveal(ink);
}

/** @param {App} app @returns {Tab} */
function dividerTab(app) {
  const picker = dividerPicker(["Divider", "Grouping"], (divider) => useDivider(app, divider));
  const about = h("p", { class: "muted" });
  async function open() {
    const opened = await openModel(app);
    if (opened) useDivider(app, { ...opened, grouping: app.sketch.divider.grouping });
  }
  async function forget() {
    const { title = "", grouping } = app.sketch.divider;
    await forgetModel(title);
    useDivider(app, { grouping });
  }
  const forgetButton = button({ label: "Forget it", icon: "trash", onClick: forget });
  function update() {
    const { name = "default", model, title = "", grouping = "single" } = app.sketch.divider;
    picker.show(app.sketch.divider);
    about.textContent = [
      model ? "A model file from “strokewise train”." : DIVIDERS.get(name),
      GROUPINGS.get(grouping),
    ].join(" ");
    forgetButton.hidden = !model || !models.has(title);
  }
  update();
  const buttons = h(
    "div",
    { class: "row" },
    button({ label: "Open a model file…", icon: "open", kind: "outline", onClick: open }),
    forgetButton,
  );
  return {
    content: [picker.element, about, buttons, h("h3", null, "Screen size"), calibrationRow()],
    stops: [app.on("sketch", update), app.on("change", ({ divider }) => divider && update())],
  };
}

/** @returns {Tab} */
function collectTab() {
  const steps = [
    "Ask people to copy the thesis's diagrams, or your own list, on one device or several.",
    "Label their strokes, and export the set.",
    ["Train a tree: ", h("code", null, "strokewise train study.jsonl --method cart -o tree.json")],
    "Open the model file under Divider.",
  ];
  const link = h("a", { class: "button primary", href: "collect.html" }, "Open collect mode", icon("right"));
  return {
    content: [
      h(
        "ol",
        { class: "steps" },
        steps.map((step) => h("li", null, step)),
      ),
      h("div", { class: "row" }, link),
    ],
    stops: [],
  };
}
