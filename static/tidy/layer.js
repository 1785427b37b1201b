/** @import {Surface} from "../canvas/surface.js" */
/** @import {Box, Point} from "../ink/types.js" */
/** @import {Drawing, Part} from "./types.js" */
import { boxAround, contains, distanceToStroke, grow } from "../ink/geometry.js";
import { Groups } from "./groups.js";
import { describe, strokesOf } from "./parts.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** The clean diagram on the surface, in the place of the strokes that it stands for. */
export class Layer {
  /** @type {Drawing} */
  drawing = { scale: 1, style: "", roles: [], parts: [] };
  #surface;
  #overlay;
  #groups;
  /** @type {Map<Part, SVGGElement>} */
  #elements = new Map();
  /** @type {Map<number, Part>} by stroke id */
  #covered = new Map();
  #inkShown = false;
  /** @type {number | undefined} */
  #chosen;

  /** @param {Surface} surface @param {(part: Part) => void} onActivate for a part chosen by keyboard */
  constructor(surface, onActivate) {
    this.#surface = surface;
    this.#overlay = surface.addOverlay();
    this.#overlay.classList.add("tidy-layer");
    this.#groups = new Groups(this.#overlay);
    this.#overlay.addEventListener("keydown", (event) => {
      const parts = [...this.#elements.keys()];
      const at = parts.findIndex((part) => this.#elements.get(part) === event.target);
      if (event.key === "Enter") onActivate(parts[at]);
      else if (event.key in STEPS) this.#goTo(parts[(at + STEPS[event.key] + parts.length) % parts.length]);
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
    surface.setFilter(
      "tidy",
      ({ id }) => !this.#covered.has(id) || surface.selection.has(id) || (this.#inkShown && "faded"),
      [],
    );
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    const focused = [...this.#elements].find(([, element]) => element === document.activeElement)?.[0];
    const before = this.#covered;
    this.drawing = drawing;
    this.#covered = new Map(drawing.parts.flatMap((part) => strokesOf(part).map((id) => [id, part])));
    const groups = this.#groups.update(drawing);
    this.#elements = new Map(drawing.parts.map((part, index) => [part, groups[index]]));
    for (const [part, element] of this.#elements) {
      element.setAttribute("aria-label", describe(part, this.partOf));
      // The whole diagram is one tab stop, or the toolbar would lie behind hundreds of them.
      element.tabIndex = element === groups[0] ? 0 : -1;
    }
    const heir = this.partOf(focused?.id);
    if (heir) this.#elements.get(heir)?.focus({ preventScroll: true });
    this.highlight(this.#chosen);
    const changed = [...before.keys(), ...this.#covered.keys()].filter(
      (id) => before.has(id) !== this.#covered.has(id),
    );
    this.#surface.repaint(this.#surface.sketch.find(changed));
  }

  clear() {
    this.show({ ...this.drawing, parts: [] });
  }

  /** Turns the parts of these strokes back into ink, until the next drawing comes. @param {number[]} ids */
  uncover(ids) {
    for (const part of new Set(ids.flatMap((id) => this.#covered.get(id) ?? []))) {
      this.#elements.get(part)?.remove();
      this.#elements.delete(part);
      for (const id of strokesOf(part)) this.#covered.delete(id);
      this.#surface.repaint(this.#surface.sketch.find(strokesOf(part)));
    }
  }

  /** Whether the ink shows faintly under the diagram. @param {boolean} shown */
  showInk(shown) {
    if (shown === this.#inkShown) return;
    this.#inkShown = shown;
    this.#surface.repaint();
  }

  /** The part that holds a stroke. @param {number | null | undefined} id */
  partOf = (id) => this.#covered.get(id ?? NaN);

  /**
   * The label or line at a point, or else, if `interiors` count, the smallest node around it.
   * @param {{point: Point, reach: number}} tap @param {{interiors: boolean, among?: (part: Part) => boolean}} options
   */
  partAt({ point, reach }, { interiors, among = () => true }) {
    const { scale } = this.drawing;
    const at = { x: point.x * scale, y: point.y * scale };
    const within = (/** @type {Box} */ box, by = 0) => contains(grow(box, by), boxAround([at]));
    const parts = [...this.#elements.keys()].filter(among);
    /** @param {Part} part */
    const away = (part) => {
      if (part.label && within(part.label.box)) return (reach * scale) / 3;
      if (part.label && within(part.label.box, (reach * scale) / 2)) return reach * scale;
      return part.line && within(part.box, reach * scale) ? distanceToStroke(pathOf(part, part.line), at) : Infinity;
    };
    const near = parts.filter((part) => away(part) <= reach * scale).sort((a, b) => away(a) - away(b));
    // A container comes before what it holds.
    return near[0] ?? parts.findLast((part) => interiors && part.family === "node" && within(part.box));
  }

  /** Pans to the part, if it is out of sight. @param {Part} part */
  reveal({ box }) {
    const [minX, minY, maxX, maxY] = [box.minX, box.minY, box.maxX, box.maxY].map((side) => side / this.drawing.scale);
    this.#surface.view.reveal({ minX, minY, maxX, maxY });
  }

  /** @param {Part} part */
  elementOf(part) {
    return this.#elements.get(part);
  }

  /** @param {number | undefined} id a stroke of the part to light up, if any */
  highlight(id) {
    this.#chosen = id;
    const chosen = this.partOf(id);
    for (const [part, element] of this.#elements) element.classList.toggle("chosen", part === chosen);
  }

  remove() {
    this.#overlay.remove();
    this.#surface.setFilter("tidy", null);
  }

  /** @param {Part} part */
  #goTo(part) {
    this.reveal(part);
    this.#elements.get(part)?.focus({ preventScroll: true });
  }
}

/** @param {Part} part @param {{x: number[], y: number[]}} line */
function pathOf({ id, family }, { x, y }) {
  return family === "node" ? { id, x: [...x, x[0]], y: [...y, y[0]] } : { id, x, y };
}
