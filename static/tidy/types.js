/** What `strokewise.browser.tidy` answers. Lengths are in the drawing's units: `scale` of them to a page unit. */

/** @import {Box} from "../ink/types.js" */

/**
 * @typedef {object} Writing
 * @property {number[]} strokes its owner's, where it was only typed
 * @property {Box} box
 * @property {string | null} text null where it stays as ink
 * @property {string[]} alternatives the reader's guesses, best first
 * @property {boolean} typed whether a person chose the text, or chose to keep the ink
 * @property {boolean} written whether it has ink
 */

/**
 * @typedef {object} Part
 * @property {"node" | "connector" | "writing"} family
 * @property {number} id
 * @property {number[]} strokes
 * @property {string} kind
 * @property {string} markup one SVG group
 * @property {Box} box
 * @property {Writing | null} label
 * @property {{x: number[], y: number[]}} [line] a node's corners or a connector's route
 * @property {boolean} [dashed]
 * @property {string | null} [role]
 * @property {number} [heads]
 * @property {number | null} [from]
 * @property {number | null} [to]
 */

/** @typedef {{scale: number, style: string, roles: string[], parts: Part[]}} Drawing */

/** In page units. @typedef {{labels: {words: Box[], lines: Box[]}[]}} TextGroups */

export {};
