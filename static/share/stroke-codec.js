/**
 * Strokes as whole numbers, version 1. Links last, so none of these constants may change.
 *
 * Like goes with like, which compresses best: the number of strokes; five columns of one number a stroke
 * (id, flags, guess, zoom, number of points); then x, y, t and pressure, each as differences across all
 * the strokes that have it.
 */
/** @import {Label, Stroke} from "../ink/types.js" */
import { clamp, round } from "../ink/geometry.js";
import { MAX_STROKES } from "../ink/types.js";
import { damaged, tooLarge } from "./fragment.js";
import { differences, sums } from "./integers.js";
import { fillerFor, keyPoints, tolerances } from "./simplify.js";

const FLAGS = { text: 1, shape: 2, confirmed: 4, t: 8, pressure: 16 };
/** Enough for replay, and for the pauses between strokes that dividers look at. */
const TIME_STEP_MS = 8;
const PRESSURE_STEP = 1 / 16;
/** A guess travels as its hundredth, and arrives in the middle of it, so it stays on its side of one half. */
const GUESS_STEPS = 100;
const ZOOM_STEPS_PER_DOUBLING = 16;
/** About the distance between a pen's samples, in steps of the grid. */
const FILL_SPACING = 6;
const MAX_PIECES = 64;

/** What arrives must be a page that a file can hold, so these lie within the limits of the ink format. */
export const LIMITS = {
  strokes: MAX_STROKES,
  strokePoints: 100_000,
  points: 500_000,
  coordinate: 1e9,
  time: 1e15,
  scale: 1e6,
};

/** @param {readonly Stroke[]} strokes @param {number} unitsPerMm @returns {{grid: number, integers: number[]}} */
export function encodeStrokes(strokes, unitsPerMm) {
  if (strokes.length > LIMITS.strokes) throw tooLarge();
  const allowed = tolerances(strokes, unitsPerMm);
  const grid = Number(clamp(Math.min(...allowed), 1 / LIMITS.scale, LIMITS.scale).toPrecision(2));
  const kept = strokes.map((stroke, i) => keyPoints(stroke, Math.max(allowed[i], grid)));
  if (kept.flat().length > LIMITS.points) throw tooLarge();
  // Counting from the first stroke also keeps the date of the drawing private.
  const start = strokes.find(({ t }) => t)?.t?.[0] ?? 0;
  /** @param {"x" | "y" | "t" | "pressure"} key @param {number} step */
  const channel = (key, step, origin = 0) =>
    differences(
      strokes.flatMap(({ [key]: values }, i) =>
        values ? kept[i].map((at) => Math.round((values[at] - origin) / step)) : [],
      ),
    );
  const columns = [
    [strokes.length],
    differences(strokes.map(({ id }) => id)),
    strokes.map(flagsOf),
    strokes.map(guessOf),
    strokes.map(({ zoom = 1 }) => Math.round(Math.log2(zoom) * ZOOM_STEPS_PER_DOUBLING)),
    kept.map(({ length }) => length),
    channel("x", grid),
    channel("y", grid),
    channel("t", TIME_STEP_MS, start),
    channel("pressure", PRESSURE_STEP),
  ];
  return { grid, integers: columns.flat() };
}

/** @param {import("./integers.js").IntegerReader} reader @param {number} grid @returns {Stroke[]} */
export function decodeStrokes(reader, grid) {
  const [count] = reader.take(1);
  if (count > LIMITS.strokes) throw tooLarge();
  const ids = sums(reader.take(count));
  const [flags, guesses, zooms, lengths] = [0, 1, 2, 3].map(() => reader.take(count));
  const total = sums(lengths).at(-1) ?? 0;
  if (new Set(ids).size < count || !ids.every(Number.isSafeInteger) || lengths.some((length) => length < 1))
    throw damaged();
  if (total > LIMITS.points || lengths.some((length) => length > LIMITS.strokePoints)) throw tooLarge();

  /** Each stroke's values of the next channel. @param {number} step @param {number} low @param {number} high */
  const channel = (step, low, high, flag = 0) => {
    const sizes = lengths.map((length, i) => ((flags[i] & flag) === flag ? length : 0));
    const ends = sums(sizes);
    const values = sums(reader.take(ends.at(-1) ?? 0)).map((value) => clamp(value * step, low, high));
    return ends.map((end, i) => values.slice(end - sizes[i], end));
  };
  const [xs, ys] = [0, 1].map(() => channel(grid, -LIMITS.coordinate, LIMITS.coordinate));
  const times = channel(TIME_STEP_MS, -LIMITS.time, LIMITS.time, FLAGS.t);
  const pressures = channel(PRESSURE_STEP, 0, 1, FLAGS.pressure);

  const decimals = Math.max(0, 1 - Math.floor(Math.log10(grid)));
  return ids.map((id, i) => {
    const most = Math.floor(Math.min(MAX_PIECES, LIMITS.points / total, LIMITS.strokePoints / lengths[i]));
    const fill = fillerFor({ x: xs[i], y: ys[i] }, FILL_SPACING * grid, most);
    /** @param {number[]} values @param {number} digits */
    const filled = (values, digits) => fill(values).map((value) => round(value, digits));
    return {
      id,
      x: filled(xs[i], decimals),
      y: filled(ys[i], decimals),
      ...(times[i].length && { t: filled(times[i], 0) }),
      ...(pressures[i].length && { pressure: filled(pressures[i], 2) }),
      ...(zooms[i] && { zoom: zoomFrom(zooms[i]) }),
      ...classesFrom(flags[i], guesses[i]),
    };
  });
}

/** @param {Stroke} stroke */
function flagsOf({ label, confirmed, t, pressure }) {
  return (
    (label ? FLAGS[label] : 0) | (confirmed ? FLAGS.confirmed : 0) | (t ? FLAGS.t : 0) | (pressure ? FLAGS.pressure : 0)
  );
}

/** 0 for none. @param {Stroke} stroke */
function guessOf({ predicted, p_text = predicted && Number(predicted === "text") }) {
  return p_text === undefined ? 0 : Math.min(Math.floor(p_text * GUESS_STEPS) + 1, GUESS_STEPS);
}

/** @param {number} steps */
function zoomFrom(steps) {
  return clamp(Number((2 ** (steps / ZOOM_STEPS_PER_DOUBLING)).toPrecision(3)), 1 / LIMITS.scale, LIMITS.scale);
}

/** @param {number} flags @param {number} guess @returns {Partial<Stroke>} */
function classesFrom(flags, guess) {
  /** @type {Label | undefined} */
  const label = flags & FLAGS.text ? "text" : flags & FLAGS.shape ? "shape" : undefined;
  const p_text = (clamp(guess, 1, GUESS_STEPS) - 0.5) / GUESS_STEPS;
  return {
    ...(label && { label }),
    ...(flags & FLAGS.confirmed && { confirmed: true }),
    ...(guess && { predicted: p_text >= 0.5 ? "text" : "shape", p_text }),
  };
}
