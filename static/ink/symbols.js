/** @import {InkSymbol} from "./types.js" */

/** Each holds the id of any one stroke of another symbol. */
const REFERENCES = /** @type {const} */ (["from", "to", "owner"]);

/**
 * The symbols after their strokes have been renumbered or erased (`newId` gives undefined).
 * A reference to an erased stroke moves to a surviving stroke of the same symbol.
 * @param {readonly InkSymbol[]} symbols
 * @param {(id: number) => number | undefined} newId
 * @returns {InkSymbol[]}
 */
export function renumberSymbols(symbols, newId) {
  /** @type {Map<number, number>} */
  const heirs = new Map();
  const survivors = symbols.flatMap((symbol) => {
    const strokes = symbol.strokes.flatMap((id) => newId(id) ?? []);
    if (!strokes.length && symbol.strokes.length) return [];
    for (const id of symbol.strokes) heirs.set(id, strokes[0]);
    return [{ ...symbol, strokes }];
  });
  for (const symbol of survivors) {
    for (const key of REFERENCES) {
      const id = symbol[key];
      if (typeof id !== "number") continue;
      symbol[key] = newId(id) ?? heirs.get(id);
      if (symbol[key] === undefined) delete symbol[key];
    }
  }
  return survivors;
}

/** @param {InkSymbol} symbol @param {Set<number>} ids */
export function mentions(symbol, ids) {
  return symbol.strokes.some((id) => ids.has(id)) || REFERENCES.some((key) => ids.has(symbol[key] ?? NaN));
}
