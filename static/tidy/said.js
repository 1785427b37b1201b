/** What a person has said about a sketch's diagram: its domain, and corrections kept in its `symbols`. */

/** @import {Sketch} from "../ink/sketch.js" */
/** @import {InkSymbol} from "../ink/types.js" */

/** @type {Record<string, string>} */
export const DOMAINS = { graph: "Diagram", flowchart: "Flowchart", form: "Form" };

/** @param {Sketch} sketch @returns {string} */
export function domainOf({ meta }) {
  return Object.keys(DOMAINS).find((name) => name === meta.domain) ?? "graph";
}

/** @param {Sketch} sketch @param {string} domain */
export function setDomain(sketch, domain) {
  if (domain !== domainOf(sketch)) sketch.edit({ meta: { ...sketch.meta, domain } });
}

/** All of it, for Python, whose copy of the sketch has only the ink. @param {Sketch} sketch */
export function saidOf(sketch) {
  const labels = sketch.strokes.flatMap(({ id, label }) => (label ? [[id, label]] : []));
  return { domain: domainOf(sketch), symbols: sketch.symbols, labels };
}

/**
 * Adds to the correction of these strokes. It goes last, since later corrections win.
 * @param {Sketch} sketch @param {number[]} strokes @param {Omit<InkSymbol, "strokes">} keys an undefined one is taken back
 */
export function correct(sketch, strokes, keys) {
  const ids = new Set(strokes);
  const same = (/** @type {InkSymbol} */ symbol) =>
    symbol.strokes.length === ids.size && symbol.strokes.every((id) => ids.has(id));
  const merged = Object.assign({ strokes }, ...sketch.symbols.filter(same), keys);
  for (const key of Object.keys(merged)) if (merged[key] === undefined) delete merged[key];
  const others = sketch.symbols.filter((symbol) => !same(symbol));
  sketch.setSymbols(Object.keys(merged).length > 1 ? [...others, merged] : others);
}

/** The symbols that say nothing of these strokes. @param {Sketch} sketch @param {number[]} strokes */
export function symbolsWithout(sketch, strokes) {
  const ids = new Set(strokes);
  return sketch.symbols.filter((symbol) => !symbol.strokes.some((id) => ids.has(id)));
}
