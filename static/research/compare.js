/** The sketch's divider beside another, on the same ink. */
/** @import {App} from "../app.js" */
/** @import {Divider, Stroke} from "../ink/types.js" */
/** @import {Tab} from "./panel.js" */
import { boxOf } from "../ink/geometry.js";
import { button, h, plural } from "../ui/dom.js";
import { keepAnswered } from "./asking.js";
import { isDefault, nameOf, useDivider } from "./dividers.js";
import { marker } from "./marking.js";
import { dividerPicker } from "./picker.js";

/** Rates are null where no stroke of that class has a label. @typedef {{refusal?: string, text: number[], wrong: number, seen: boolean} & Record<keyof typeof RATES, number | null>} Side */

const RATES = {
  error: "Error",
  text_error: "Text error",
  shape_error: "Shape error",
  balanced_error: "Balanced error",
};

/** @type {Divider | undefined} */
let lastRival;

/** @param {App} app @returns {Tab} */
export function compareTab(app) {
  let rival = lastRival ?? { name: isDefault(app.sketch.divider) ? "patel-v1" : "default" };
  const marks = marker(app);

  const answer = keepAnswered(app, async (signal) => {
    const { strokes, divider } = app.sketch;
    const dividers = [divider, rival];
    const labels = strokes.flatMap(({ id, label }) => (label ? [[id, label]] : []));
    marks.mark([]);
    marks.fadeAllBut();
    if (!strokes.length) return [h("p", { class: "muted" }, "Draw something, or open a file, to compare on.")];
    /** @type {Side[]} */
    const sides = await app.engine.call("research.compare", { dividers, labels }, { signal });
    const names = dividers.map(nameOf);
    const refusals = sides.flatMap(({ refusal }, at) =>
      refusal ? h("p", { class: "problem" }, `${names[at]} cannot divide this sketch: ${refusal}`) : [],
    );
    if (refusals.length) return refusals;
    const seen = names
      .filter((_, at) => sides[at].seen)
      .map((name) => h("p", { class: "problem" }, `This ink was in the training data of ${name}.`));
    return [disagreements(app, marks, names, sides), ...scores(strokes, names, sides), ...seen];
  });

  const ours = dividerPicker(["Divider", "Grouping"], (divider) => useDivider(app, divider));
  const theirs = dividerPicker(["Compare with", "Its grouping"], (divider) => {
    rival = lastRival = divider;
    answer.ask();
  });
  const showOurs = () => ours.show(app.sketch.divider);
  showOurs();
  theirs.show(rival);
  answer.element.append(h("p", { class: "muted" }, "Dividing…"));
  answer.ask();
  return {
    content: [ours.element, theirs.element, answer.element],
    stops: [
      ...answer.stops,
      marks.stop,
      app.on("sketch", showOurs),
      app.on("change", ({ divider }) => divider && showOurs()),
    ],
  };
}

/** Marks them on the canvas, and steps through them. @param {App} app @param {ReturnType<typeof marker>} marks @param {string[]} names @param {Side[]} sides */
function disagreements(app, marks, names, sides) {
  const texts = sides.map(({ text }) => new Set(text));
  const disputed = app.sketch.strokes.filter(({ id }) => texts[0].has(id) !== texts[1].has(id));
  const all = plural(app.sketch.size, "stroke");
  if (!disputed.length) return h("p", { role: "status" }, `They agree on every stroke.`);
  marks.mark(disputed);
  marks.fadeAllBut(disputed);
  const status = h(
    "p",
    { role: "status" },
    `They disagree on ${disputed.length.toLocaleString("en")} of ${all}, marked on the canvas.`,
  );
  let at = -1;
  function next() {
    at = (at + 1) % disputed.length;
    const stroke = disputed[at];
    const says = names.map((name, side) => `${name} says ${texts[side].has(stroke.id) ? "text" : "shape"}`);
    status.textContent = `${at + 1} of ${disputed.length}: ${says.join("; ")}.${stroke.label ? ` Its label is ${stroke.label}.` : ""}`;
    marks.mark(disputed, stroke);
    app.view.reveal(boxOf(stroke));
  }
  return h(
    "div",
    { class: "stepper" },
    status,
    button({ label: "Next disagreement", icon: "right", iconOnly: true, onClick: next }),
  );
}

/** @param {readonly Stroke[]} strokes @param {string[]} names @param {Side[]} sides */
function scores(strokes, names, sides) {
  const labelled = strokes.filter(({ label }) => label);
  if (!labelled.length) return [h("p", { class: "muted" }, "Label the strokes to see each one's error.")];
  const percent = (/** @type {number | null} */ rate) => (rate === null ? "–" : `${(rate * 100).toFixed(1)}%`);
  const row = (/** @type {string} */ title, /** @type {(side: Side) => string | number} */ cell) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, title),
      sides.map((side) => h("td", null, cell(side))),
    );
  const rates = Object.entries(RATES).map(([key, title]) =>
    row(title, (side) => percent(side[/** @type {keyof typeof RATES} */ (key)])),
  );
  const head = h(
    "tr",
    null,
    ["Measure", ...names].map((name) => h("th", { scope: "col" }, name)),
  );
  const table = h(
    "table",
    { class: "scores" },
    h("thead", null, head),
    h(
      "tbody",
      null,
      row("Strokes wrong", ({ wrong }) => wrong),
      rates,
    ),
  );
  const caveats = [
    `On ${plural(labelled.length, "labelled stroke")} of ${strokes.length.toLocaleString("en")}.`,
    labelled.some(({ confirmed }) => confirmed) && "Confirmed guesses favour the divider that made them.",
  ];
  return [table, h("p", { class: "muted" }, caveats.filter(Boolean).join(" "))];
}
