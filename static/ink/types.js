/** The ink format, version 1. Keys that are not listed here are carried along untouched. */

/** @typedef {"text" | "shape"} Label */

/**
 * Never changed in place. A relabelled stroke shares its arrays with the old one; a moved one does not.
 * @typedef {object} Stroke
 * @property {number} id
 * @property {number[]} x
 * @property {number[]} y
 * @property {number[]} [t]
 * @property {number[]} [pressure]
 * @property {number[]} [tilt_x]
 * @property {number[]} [tilt_y]
 * @property {string} [pointer]
 * @property {number} [zoom]
 * @property {Label} [label]
 * @property {boolean} [confirmed]
 * @property {Label} [predicted]
 * @property {number} [p_text]
 */

/** @typedef {{strokes: number[], from?: number | null, to?: number | null, owner?: number | null, [key: string]: any}} InkSymbol */

/**
 * @typedef {object} Page
 * @property {string} [format]
 * @property {number} [version]
 * @property {number} [units_per_mm]
 * @property {Record<string, any>} [meta]
 * @property {Stroke[]} strokes
 * @property {InkSymbol[]} [symbols]
 * @property {InkSymbol[]} [recognised]
 */

/**
 * A divider by `name`, or the text of a `model` file with a `title` to show for it.
 * @typedef {{name?: string, model?: string, title?: string, grouping?: string}} Divider
 */

/** @typedef {{id: number, p_text: number}} Guess */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{minX: number, minY: number, maxX: number, maxY: number}} Box */

export const FORMAT = { format: "strokewise", version: 1 };
export const CSS_UNITS_PER_MM = 96 / 25.4;
/** The most that a page may hold and still be opened again. */
export const MAX_STROKES = 20_000;
