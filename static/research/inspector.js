/** Tap a stroke to see why it got its class, and its features. */
/** @import {App} from "../app.js" */
/** @import {Stroke} from "../ink/types.js" */
/** @import {Tab} from "./panel.js" */
import { boxOf } from "../ink/geometry.js";
import { tapTool } from "../tools/tap.js";
import { button, h, plural } from "../ui/dom.js";
import { keepAnswered } from "./asking.js";
import { nameOf } from "./dividers.js";
import { marker } from "./marking.js";
import { featureTables, reasons } from "./reasons.js";

/**
 * @typedef {object} Report
 * @property {import("../ink/types.js").Label} predicted
 * @property {number} p_text
 * @property {number[]} group
 * @property {boolean} voted whether the group's class is a vote, and not the divider's view of the whole
 * @property {import("./reasons.js").FeatureRow[]} features
 * @property {import("./reasons.js").Why} [why]
 * @property {string} [refusal]
 */

const HINT = "Tap a stroke to see why it got its class.";

/** @param {App} app @returns {Tab} */
export function inspectTab(app) {
  /** @type {number | undefined} the id of the stroke on show */
  let chosen;
  let read = false;
  const marks = marker(app);
  const place = h("p", { class: "muted", role: "status" });
  const current = () => (chosen === undefined ? undefined : app.sketch.stroke(chosen));

  const answer = keepAnswered(app, async (signal) => {
    const stroke = current();
    const { strokes } = app.sketch;
    marks.mark(stroke ? [stroke] : [], stroke);
    place.textContent = stroke
      ? `Stroke ${strokes.indexOf(stroke) + 1} of ${strokes.length}`
      : strokes.length
        ? HINT
        : "Draw something, then press the magnifier and tap a stroke.";
    if (!stroke) return [];
    /** @type {Report} */
    const report = await app.engine.call("research.inspect", { stroke: stroke.id, read }, { signal });
    marks.mark(app.sketch.find(report.group), stroke);
    const features = featureTables(report.features, read ? undefined : askReader);
    if (!report.why) return [h("p", { class: "problem" }, report.refusal), ...features];
    return [...verdict(app, stroke, report), ...reasons(report.why), ...features];
  });

  function askReader() {
    read = true;
    answer.ask();
  }

  /** @param {Stroke | undefined} stroke */
  function choose(stroke) {
    chosen = stroke?.id;
    answer.ask();
  }

  /** @param {number} by */
  function step(by) {
    const { strokes } = app.sketch;
    const from = strokes.findIndex(({ id }) => id === chosen);
    const stroke = strokes.at(from < 0 ? Math.min(by, 0) : (from + by) % strokes.length);
    if (stroke) app.view.reveal(boxOf(stroke));
    choose(stroke);
  }

  const tool = tapTool({ id: "inspect", onTap: ({ stroke }) => choose(stroke) });
  const toggle = () => app.setTool(app.tool === tool ? undefined : tool);
  const pick = button({ label: "Tap to inspect", icon: "search", iconOnly: true, onClick: toggle });
  if (app.sketch.size) app.setTool(tool);
  const followTool = () => pick.setAttribute("aria-pressed", String(app.tool === tool));
  followTool();
  answer.ask();

  const stepper = h(
    "div",
    { class: "stepper" },
    place,
    pick,
    button({ label: "Previous stroke", icon: "left", iconOnly: true, onClick: () => step(-1) }),
    button({ label: "Next stroke", icon: "right", iconOnly: true, onClick: () => step(1) }),
  );
  return {
    content: [stepper, answer.element],
    stops: [
      ...answer.stops,
      marks.stop,
      app.on("tool", followTool),
      app.on("sketch", () => choose(undefined)),
      () => app.tool === tool && app.setTool(),
    ],
  };
}

/** @param {App} app @param {Stroke} stroke @param {Report} report */
function verdict(app, { label }, { predicted, p_text, group, voted }) {
  const name = h("strong", { class: `is-${predicted}` }, predicted === "text" ? "Text" : "Shape");
  const sentences = [
    `Divider: ${nameOf(app.sketch.divider)}.`,
    label && `Your label: ${label}.`,
    group.length > 1 && `It is one of ${plural(group.length, "stroke")} in a group,`,
    group.length > 1 && (voted ? "which voted by length. Its own vote is explained here." : "judged as a whole."),
  ];
  return [
    h("p", { class: "verdict" }, name, ` ${(p_text * 100).toFixed(1)}% chance of text`),
    h("p", { class: "muted" }, sentences.filter(Boolean).join(" ")),
  ];
}
