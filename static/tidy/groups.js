/** @import {Drawing, Part} from "./types.js" */
import { svg } from "../ui/dom.js";
import { isUnread } from "./parts.js";

/** How far under unread writing its dotted line runs. */
const UNDERLINE_GAP = 4;

/** A drawing's SVG. Only parts that changed are made anew: a large diagram would hold up the pen otherwise. */
export class Groups {
  #host;
  /** @type {Map<string, SVGGElement>} */
  #known = new Map();

  /** @param {SVGGElement} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Drawing} drawing @returns {SVGGElement[]} a group for each part */
  update({ scale, style, parts }) {
    // The empty drawing that stands in until Python's first has no style.
    if (!this.#known.size) this.#host.replaceChildren(parsed(`<g ${style}></g>`));
    const transform = `scale(${1 / scale})`;
    if (this.#host.getAttribute("transform") !== transform) this.#host.setAttribute("transform", transform);

    const before = this.#known;
    this.#known = new Map();
    for (const part of parts) {
      const key = `${part.id} ${isUnread(part)} ${part.markup}`;
      this.#known.set(key, before.get(key) ?? groupOf(part));
    }
    for (const [key, group] of before) if (!this.#known.has(key)) group.remove();

    const groups = [...this.#known.values()];
    const parent = this.#host.children[0];
    let next = parent.firstChild;
    for (const group of groups) {
      if (group === next) next = next.nextSibling;
      else parent.insertBefore(group, next);
    }
    return groups;
  }
}

/** @param {Part} part */
function groupOf(part) {
  const group = parsed(part.markup);
  group.setAttribute("role", "button");
  if (part.label && isUnread(part)) {
    const { minX, maxX, maxY } = part.label.box;
    group.append(svg("path", { class: "unread", d: `M${minX} ${maxY + UNDERLINE_GAP}H${maxX}` }));
  }
  return group;
}

/** @param {string} markup from Python alone, which has escaped every label */
function parsed(markup) {
  const holder = svg("g");
  holder.innerHTML = markup;
  return /** @type {SVGGElement} */ (holder.firstChild);
}
