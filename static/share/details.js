/**
 * What a link holds beside its strokes, as JSON. Only what is listed here goes out, so a writer's name
 * or a date does not; and only what is listed comes in, since anyone can write a link.
 */
/** @import {Box, Divider, InkSymbol} from "../ink/types.js" */
import { renumberSymbols } from "../ink/symbols.js";
import { LIMITS } from "./stroke-codec.js";

/**
 * @typedef {object} Details
 * @property {number} [units_per_mm]
 * @property {{title?: string, domain?: string, generated?: boolean}} meta
 * @property {InkSymbol[]} symbols
 * @property {Box} [view] the part that the sender saw, unless that was all of it
 * @property {{plain?: boolean, text?: boolean, shape?: boolean}} look
 * @property {Divider} divider one with a `title` but no `model` was too large to travel
 */

/** A tree of the thesis's kind takes 1 to 3 kB, and a boosted model hundreds. */
const MAX_MODEL_LENGTH = 16_000;
const MAX_TITLE_LENGTH = 200;
const KINDS = "text line arrow rectangle ellipse triangle diamond parallelogram hexagon cylinder other".split(" ");

/** @typedef {Record<string, (value: any) => boolean>} Rules */
/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {unknown} value */
const isFlag = (value) => typeof value === "boolean";
/** @param {unknown} value */
const isName = (value) => isText(value) && /^[\w-]{1,40}$/.test(value);
/** @param {any} value */
const isCoordinate = (value) => Number.isFinite(value) && Math.abs(value) <= LIMITS.coordinate;
/** @param {any} value */
export const isScale = (value) => Number.isFinite(value) && value >= 1 / LIMITS.scale && value <= LIMITS.scale;

/** @type {Rules} */
const SYMBOL = {
  kind: (value) => KINDS.includes(value),
  role: isText,
  text: isText,
  heads: (value) => [0, 1, 2].includes(value),
  dashed: isFlag,
  from: Number.isInteger,
  to: Number.isInteger,
  owner: Number.isInteger,
};

/** The part of anything that is fit to be a link's details. @param {any} source @param {Set<number>} ids of the page's strokes @returns {Details} */
export function pickDetails(source, ids) {
  const view = pick(source?.view, { minX: isCoordinate, minY: isCoordinate, maxX: isCoordinate, maxY: isCoordinate });
  const symbols = (Array.isArray(source?.symbols) ? source.symbols : []).flatMap(pickSymbol);
  return {
    ...pick(source, { units_per_mm: isScale }),
    meta: shortTitled(pick(source?.meta, { title: isText, domain: isName, generated: isFlag })),
    symbols: renumberSymbols(symbols, (id) => (ids.has(id) ? id : undefined)),
    ...(view.minX <= view.maxX && view.minY <= view.maxY && { view }),
    look: pick(source?.look, { plain: isFlag, text: isFlag, shape: isFlag }),
    divider: pickDivider(source?.divider),
  };
}

/** @param {any} source @returns {InkSymbol[]} */
function pickSymbol(source) {
  if (!Array.isArray(source?.strokes) || !source.strokes.length) return [];
  // Null is how a correction says "none". Keys of later releases pass if they hold a plain value.
  const fits = (/** @type {[string, any]} */ [key, value]) =>
    value === null ||
    (Object.hasOwn(SYMBOL, key) ? SYMBOL[key](value) : isText(value) || isFlag(value) || Number.isFinite(value));
  return [{ ...Object.fromEntries(Object.entries(source).filter(fits)), strokes: source.strokes }];
}

/** @param {any} source @returns {Divider} */
function pickDivider(source) {
  const { model, ...divider } = shortTitled(
    pick(source, { name: isName, model: isText, title: isText, grouping: isName }),
  );
  if (model === undefined) return divider;
  const small = withoutTrainingRecord(model);
  return { title: "a custom model", ...divider, ...(small && small.length <= MAX_MODEL_LENGTH && { model: small }) };
}

/** The record names the sender's files, and its hashes do not compress. @param {string} model */
function withoutTrainingRecord(model) {
  try {
    return JSON.stringify({ ...JSON.parse(model), trained_on: undefined });
  } catch {
    return undefined;
  }
}

/** @param {any} picked */
function shortTitled(picked) {
  return picked.title ? { ...picked, title: [...picked.title].slice(0, MAX_TITLE_LENGTH).join("") } : picked;
}

/** @param {any} source @param {Rules} rules @returns {any} */
function pick(source, rules) {
  const keys = Object.keys(rules).filter((key) => rules[key](source?.[key]));
  return Object.fromEntries(keys.map((key) => [key, source[key]]));
}
