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
        : "Draw something, then tap a stroke.";
    if (!stroke) return [];
    const { group, features, why, voted, refusal } = await app.engine.call(
      "research.inspect",
      { stroke: stroke.id, read },
      { signal },
    );
    marks.mark(app.sketch.find(group), stroke);
    const together = `It is one of ${plural(group.length, "stroke")} in a group, ${voted ? "which voted by length. These are the reasons for its own vote." : "which the tree judged as a whole."}`;
    const askReader = () => {
      read = true;
      return answer.ask();
    };
    return [
      refusal
        ? h("p", { class: "problem" }, refusal)
        : [verdict(app, stroke), group.length > 1 && h("p", null, together), reasons(why)],
      featureTables(features, read ? undefined : askReader),
    ].flat(2);
  });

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

  const tool = tapTool({ id: "inspect", hint: HINT, onTap: ({ stroke }) => choose(stroke) });
  const pick = button({ label: "Tap to inspect", icon: "search", iconOnly: true, onClick: () => app.setTool(tool) });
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

/** @param {App} app @param {Stroke} stroke */
function verdict({ sketch }, { id, label }) {
  const guess = sketch.guessOf(id);
  const chance = ((sketch.pText(id) ?? 0) * 100).toFixed(1);
  const by = `by ${nameOf(sketch.divider)}, with a ${chance}% chance of text.${label ? ` Its label is ${label}.` : ""}`;
  return (
    guess &&
    h("p", { class: "verdict" }, h("strong", { class: `is-${guess}` }, guess === "text" ? "Text" : "Shape"), " ", by)
  );
}
