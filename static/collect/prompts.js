/** What participants are asked to draw. */
import { plural } from "../ui/dom.js";

/** `diagram` names the prompt in files, and picks its example drawing. @typedef {{diagram: string, title: string, instruction: string}} Prompt */

/** Far more than anyone draws in one sitting, and still a link of a few thousand characters. */
export const LIMITS = { prompts: 100, title: 80, instruction: 400 };

/** The thesis's table 20. */
export const FIRST_SET = parsePrompts(`
Circle: Draw a circle.
Button: Draw a rectangle with the word “Button” inside it.
Text: Write “Hello how are you”, without punctuation.
Radio-text: First draw a radio button, then write “Hello world” to its right.
Text-radio: This time write “Hello world” first, then draw the radio button to its left.
Combo box: Draw a rectangle with a triangle inside it.
Resistor: Draw a spiked line, as in a circuit diagram.
Hexagon: Draw a shape with six sides.
Connector: Draw two rectangles and a line that joins them.`);

/** The thesis's table 35. */
export const SECOND_SET = parsePrompts(`
Directed graph: Draw four circles with a letter in each, and join them with arrows.
Cross out: Write the word “Shopping”, then cross it out with a line.
Check boxes: Draw three boxes with a word beside each, and tick two of them.
Musical notes: Draw these notes.`);

/** One prompt a line, as "Title: instruction" or a title alone. @param {string} text @returns {Prompt[]} */
export function parsePrompts(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.map((line) => {
    const [title, ...rest] = line.normalize().split(":");
    const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
    return { diagram: words?.join("-") ?? title.trim(), title: title.trim(), instruction: rest.join(":").trim() };
  });
}

/** Throws a sentence on the first thing wrong with a study, whether typed or from a link. @param {import("./store.js").Study} study */
export function checkStudy({ title, prompts }) {
  checkLength("The study's name", title, 1, LIMITS.title);
  if (!prompts.length) throw new Error("Choose a set of diagrams, or list some of your own.");
  if (prompts.length > LIMITS.prompts) {
    throw new Error(`That is ${plural(prompts.length, "prompt")}, and a study may have at most ${LIMITS.prompts}.`);
  }
  const seen = new Set();
  for (const [index, { diagram, title, instruction }] of prompts.entries()) {
    for (const name of [title, diagram]) checkLength(`The title of prompt ${index + 1}`, name, 1, LIMITS.title);
    checkLength(`The instruction for “${title}”`, instruction, 0, LIMITS.instruction);
    if (seen.has(diagram)) throw new Error(`“${title}” is in the list twice. Give each prompt its own title.`);
    seen.add(diagram);
  }
}

/** @param {string} what @param {unknown} text @param {number} least @param {number} most */
function checkLength(what, text, least, most) {
  if (typeof text !== "string" || text.length < least) throw new Error(`${what} is missing.`);
  if (text.length > most) throw new Error(`${what} is longer than ${most} characters.`);
}
