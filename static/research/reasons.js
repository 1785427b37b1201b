/** Python's account of one stroke, laid out for the inspector. */
import { button, h } from "../ui/dom.js";

/** @typedef {{name: string, value: number | null, weight: number}} Weight */
/** @typedef {{kind: "tree", svg: string, path: string[]} | {kind: "weights", weights: Weight[]}} Why */
/** @typedef {{number: number, title: string, category: string, description: string, needs_reader: boolean, value: string | null}} FeatureRow */

const MOST_WEIGHTS = 8;

/** @param {Why} why */
export function reasons(why) {
  if (why.kind === "weights") return [h("h3", null, "What weighed most"), weightBars(why.weights)];
  // Python draws the tree from numbers and our own feature titles alone, so no file's text is in it.
  const drawing = new DOMParser().parseFromString(why.svg, "image/svg+xml").documentElement;
  const steps = h(
    "ol",
    { class: "steps" },
    why.path.map((step) => h("li", null, step)),
  );
  const frame = h("div", { class: "drawn-tree", tabindex: 0, role: "group", "aria-label": "The tree" }, drawing);
  requestAnimationFrame(() => {
    // A tall tree scrolls in its frame, to the leaf.
    const leaf = [...drawing.querySelectorAll(".lit")].at(-1) ?? drawing;
    frame.scrollTop = leaf.getBoundingClientRect().bottom - frame.getBoundingClientRect().bottom;
  });
  return [h("h3", null, "Its path through the tree"), frame, steps];
}

/** Bars from a middle line: to the left for shape, to the right for text. @param {Weight[]} weights */
function weightBars(weights) {
  const heaviest = [...weights].sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, MOST_WEIGHTS);
  const scale = Math.abs(heaviest[0]?.weight) || 1;
  const rows = heaviest.map(({ name, value, weight }) => {
    const toward = weight < 0 ? "shape" : "text";
    const shown =
      value !== null &&
      h("span", { class: "muted" }, ` ${value.toLocaleString("en", { maximumSignificantDigits: 3 })}`);
    const bar = h("span", { class: `is-${toward}`, style: `width: ${(50 * Math.abs(weight)) / scale}%` });
    return h(
      "li",
      null,
      h("span", null, name, shown),
      h("span", { class: "pull" }, `${Math.abs(weight).toFixed(2)} to ${toward}`),
      h("span", { class: "track" }, bar),
    );
  });
  return h("div", null, h("ul", { class: "weights" }, rows), h("p", { class: "muted" }, "Each pull is in log-odds."));
}

/** @param {FeatureRow[]} features @param {() => unknown} [askReader] fills in the features that need the handwriting reader */
export function featureTables(features, askReader) {
  const categories = [...new Set(features.map(({ category }) => category))];
  const row = (/** @type {FeatureRow} */ { number, title, description, needs_reader, value }) => {
    const name = h(
      "details",
      null,
      h("summary", null, h("span", { class: "muted" }, number), title),
      h("p", { class: "muted" }, description),
    );
    const absent =
      needs_reader && askReader
        ? button({ label: "Read it", onClick: askReader })
        : h("span", { class: "muted" }, "missing");
    return h("tr", null, h("th", { scope: "row" }, name), h("td", null, value ?? absent));
  };
  const tables = categories.map((name) =>
    h(
      "table",
      { class: "features" },
      h("caption", null, name),
      h("tbody", null, features.filter(({ category }) => category === name).map(row)),
    ),
  );
  return [
    h("h3", null, "The thesis's features"),
    h("p", { class: "muted" }, "A HIMETRIC is 0.01 mm. Tap a name for its meaning."),
    ...tables,
  ];
}
