/** @import {Part} from "./types.js" */
import { picture } from "../canvas/picture.js";
import { Sketch } from "../ink/sketch.js";
import { button, h, setPressed } from "../ui/dom.js";
import { isUnread } from "./parts.js";
import { correct } from "./said.js";

const MOST_GUESSES = 4;
/** Far more than fits in any shape. */
const MAX_LENGTH = 1000;

/**
 * A part's text: its ink, a field to type in, and the reader's guesses.
 * @param {Sketch} sketch @param {Part} part @param {() => void} done called once the person has chosen the text
 */
export function labelField(sketch, part, done) {
  const { label } = part;
  // An unsure guess is often one letter from right, so it is offered for editing. Enter accepts it.
  const offered = isUnread(part) ? label?.alternatives[0] : undefined;
  let saved = label?.text ?? offered ?? "";

  /** An empty text keeps writing as ink, and takes away a label that was only typed. @param {string} text */
  const say = (text) => {
    field.value = saved = text;
    if (label?.written) correct(sketch, label.strokes, { kind: "text", text });
    else correct(sketch, part.strokes, { text: text || undefined });
  };
  const save = () => field.value.trim() !== saved && say(field.value.trim());
  /** @param {string} text */
  const choose = (text) => {
    say(text);
    done();
  };

  const field = h("textarea", {
    "aria-label": "Label",
    placeholder: label ? "Type what it says" : "Add a label",
    rows: saved.split("\n").length,
    maxlength: MAX_LENGTH,
    enterkeyhint: "done",
    autocapitalize: "off",
    value: saved,
    oninput: () => field.setAttribute("rows", String(field.value.split("\n").length)),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Escape" && !event.isComposing) field.value = saved;
      // Enter also ends the composing of a Japanese or Chinese word.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (offered) say(field.value.trim());
      else save();
      done();
    },
  });
  if (!label?.written) return { element: field, field, save };

  const ink = picture(new Sketch(sketch.toPage(sketch.find(label.strokes))), { width: 190, height: 56, plain: true });
  const guesses = label.alternatives.filter((text) => text !== label.text).slice(0, MOST_GUESSES);
  const choices = guesses.map((text) => button({ label: text, kind: "outline", onClick: () => choose(text) }));
  const keep = button({ label: "Keep ink", onClick: () => choose("") });
  setPressed(keep, label.typed && label.text === null);
  const element = h(
    "div",
    { class: "stack" },
    h("div", { class: "written" }, h("div", { role: "img", "aria-label": "The handwriting" }, ink), keep),
    field,
    choices.length > 0 && h("div", { class: "row guesses", role: "group", "aria-label": "Other readings" }, choices),
  );
  return { element, field, save };
}
