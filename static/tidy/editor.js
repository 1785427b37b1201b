/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Layer} from "./layer.js" */
/** @import {Part} from "./types.js" */
import { button, h, setPressed } from "../ui/dom.js";
import { openPopover } from "../ui/popover.js";
import { labelField } from "./label-field.js";
import { KINDS, kindOf, roleName, shortName, strokesOf } from "./parts.js";
import { placeBeside } from "./placement.js";
import { correct, symbolsWithout } from "./said.js";

const DASHES = "M3 12h4M10 12h4M17 12h4";

/**
 * @typedef {object} EditorOptions
 * @property {Sketch} sketch
 * @property {Layer} layer
 * @property {boolean} typing whether to start in the text field, which on a tablet brings up the keyboard
 * @property {(hint: string, among: (part: Part) => boolean, picked: (part?: Part) => void) => void} pick asks for a tap on a part
 * @property {(labelled: boolean) => void} onClose
 */

/** A card beside a part, for correcting it. Each choice closes it, to show the result. @param {Part} part @param {EditorOptions} options */
export function openEditor(part, { sketch, layer, typing, pick, onClose }) {
  const text = labelField(sketch, part, () => card.close("labelled"));

  /** @param {() => void} action */
  const closing = (action) => () => {
    text.save();
    card.close();
    action();
  };
  /** @param {Record<string, unknown>} keys */
  const say = (keys) => closing(() => correct(sketch, part.strokes, keys));

  /** @param {(typeof KINDS)[number]} choice */
  const kindButton = (choice) => {
    const { name, icon, kind, heads } = choice;
    const ends = heads === undefined && { from: undefined, to: undefined, reversed: undefined };
    // What was typed for writing does not become the label of the shape that it turns out to be.
    const keys = {
      kind,
      heads,
      role: undefined,
      ...ends,
      ...(part.kind === "text" && { text: undefined, owner: undefined }),
    };
    const current = choice === kindOf(part);
    return pressed(
      button({ label: name, icon, iconOnly: true, onClick: current ? closing(() => {}) : say(keys) }),
      current,
    );
  };

  /** @param {"from" | "to"} end @param {string} word */
  const endButton = (end, word) => {
    const node = layer.partOf(part[end]);
    const connect = (/** @type {Part | undefined} */ picked) =>
      correct(sketch, part.strokes, { from: part.from, to: part.to, [end]: picked?.id ?? null });
    const hint = `Tap the shape that it ${end === "from" ? "starts" : "ends"} at, or blank paper for none`;
    const onClick = closing(() => pick(hint, ({ family }) => family === "node", connect));
    return button({ label: `${word} ${node ? shortName(node) : "nothing"}`, kind: "outline", onClick });
  };
  const ends = () => {
    const wasReversed = sketch.symbols.findLast(({ strokes }) => strokes.includes(part.id))?.reversed;
    // Swapping two equal ends says nothing.
    const reversal = part.from === part.to ? { reversed: !wasReversed || undefined } : { from: part.to, to: part.from };
    const reverse = button({ label: "Reverse", icon: "swap", iconOnly: true, onClick: say(reversal) });
    return h("div", { class: "ends" }, endButton("from", "From"), reverse, endButton("to", "To"));
  };

  const roles = () => {
    const options = layer.drawing.roles.map((role) => h("option", { value: role }, roleName(role)));
    const select = h("select", { "aria-label": "Role", onchange: () => say({ role: select.value })() }, options);
    if (!part.role) select.prepend(h("option", { value: "", disabled: true }, "Role"));
    select.value = part.role ?? "";
    return select;
  };

  /** @param {number[]} strokes */
  const moveLabel = (strokes) => {
    const attach = (/** @type {Part | undefined} */ owner) =>
      correct(sketch, strokes, { kind: "text", owner: owner?.id ?? null });
    const hint = "Tap what the writing belongs to, or blank paper for nothing";
    const onClick = closing(() => pick(hint, ({ kind }) => kind !== "text", attach));
    return button({ label: "Attach label to", icon: "link", iconOnly: true, onClick });
  };

  const uncorrected = symbolsWithout(sketch, strokesOf(part));
  const outlined = part.kind !== "text" && part.kind !== "other";
  const extras = [
    part.family === "node" && outlined && layer.drawing.roles.length > 0 && roles(),
    outlined &&
      pressed(
        button({ label: "Dashed", icon: DASHES, iconOnly: true, onClick: say({ dashed: !part.dashed }) }),
        !!part.dashed,
      ),
    part.label?.written && moveLabel(part.label.strokes),
    uncorrected.length < sketch.symbols.length &&
      button({
        label: "Remove corrections",
        icon: "undo",
        iconOnly: true,
        onClick: closing(() => sketch.setSymbols(uncorrected)),
      }),
    button({ label: "Erase", icon: "trash", iconOnly: true, onClick: closing(() => sketch.remove(strokesOf(part))) }),
  ];
  const content = h(
    "div",
    { class: "tidy-editor stack", tabindex: -1, autofocus: !typing },
    text.element,
    part.family === "connector" && ends(),
    h("div", { class: "kinds", role: "group", "aria-label": "Kind" }, KINDS.map(kindButton)),
    h("div", { class: "extras" }, extras),
  );
  text.field.autofocus = typing;
  layer.highlight(part.id);
  const anchor = layer.elementOf(part) ?? document.body;
  const card = openPopover(anchor, {
    label: `Correct ${kindOf(part).name.toLowerCase()}`,
    content,
    onClose() {
      text.save();
      onClose(card.returnValue === "labelled");
    },
  });
  placeBeside(card, anchor.getBoundingClientRect());
  if (typing) text.field.select();
}

/** @param {HTMLElement} element @param {boolean} on */
function pressed(element, on) {
  setPressed(element, on);
  return element;
}
