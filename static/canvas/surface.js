/** @import {Label, Point, Stroke} from "../ink/types.js" */
/** @import {Look, Style} from "./paint.js" */
/** @import {Sample, Tap, Tool} from "./pointers.js" */
import { Emitter } from "../emitter.js";
import { Sketch } from "../ink/sketch.js";
import { screenUnitsPerMm } from "../storage/settings.js";
import { pen } from "../tools/pen.js";
import { h, svg } from "../ui/dom.js";
import { theme } from "../ui/theme.js";
import { keepTouchesFromSystem } from "./ios-scribble.js";
import { DEFAULT_LOOK, paint, paletteOf, styleOf } from "./paint.js";
import { cappedScale } from "./pixel-limit.js";
import { Pointers } from "./pointers.js";
import { Renderer } from "./renderer.js";
import { View } from "./view.js";
import { followWheel } from "./wheel.js";

/** How far from a stroke a tap may land, in CSS pixels. */
const TAP_REACH = { touch: 22, other: 12 };

/** Whether a stroke is drawn. @typedef {(stroke: Stroke) => boolean | "faded"} Filter */

/** @typedef {{down: Tool, up: void, drawn: Stroke, look: Look, selection: Set<number>}} SurfaceEvents */

/**
 * A sketch on screen, with the pen working on it. From the bottom: dry ink, overlays, wet ink.
 * @extends {Emitter<SurfaceEvents>}
 */
export class Surface extends Emitter {
  view = new View();
  sketch = new Sketch();
  look = DEFAULT_LOOK;
  /** @type {Tool} */
  tool = pen;
  /** While set, any pointer pans. */
  panning = false;
  /** @type {Set<number>} */
  selection = new Set();
  /** Each may claim a tap before the tool gets it. @type {Set<(tap: Tap) => unknown>} */
  tapHandlers = new Set();
  /** @type {Map<string, Filter>} */
  #filters = new Map();
  /** @type {[Omit<Stroke, "id">, Style][]} */
  #wetInk = [];
  #wet = h("canvas", { class: "wet", "aria-hidden": "true" });
  #overlays = svg("g");
  #palette;
  #renderer;
  #sizes = new ResizeObserver(() => this.#resize());
  /** @type {(() => void)[]} */
  #stopFollowing = [];

  /** @param {HTMLElement} host gives the size; a canvas already in it is used @param {{fixedView?: boolean}} [options] */
  constructor(host, { fixedView = false } = {}) {
    super();
    this.host = host;
    this.fixedView = fixedView;
    this.canvas = host.querySelector("canvas") ?? h("canvas", { role: "img", "aria-label": "Drawing surface" });
    host.classList.add("surface");
    host.append(this.canvas, svg("svg", { class: "overlays" }, this.#overlays), this.#wet);
    this.#palette = paletteOf(host);
    this.#renderer = new Renderer(this.canvas, this.view, () => ({
      unitsPerMm: this.sketch.unitsPerMm,
      palette: this.#palette,
      styledWithin: (box) => this.styled(this.sketch.within(box)),
    }));
    this.pointers = new Pointers(this);
    keepTouchesFromSystem(this.canvas);
    if (!fixedView) followWheel(host, this.view);
    this.view.on("change", () => this.#followView());
    this.#sizes.observe(host);
    this.#followPixelRatio();
    this.#resize();
    this.show(this.sketch);
  }

  /** Whether a pointer is down. */
  get drawing() {
    return this.pointers.busy;
  }

  /** @param {Sketch} sketch */
  show(sketch) {
    for (const stop of this.#stopFollowing) stop();
    this.sketch = sketch;
    this.#stopFollowing = [
      sketch.on("change", ({ removed, added }) => {
        this.repaint([...removed, ...added]);
        if (removed.some(({ id }) => this.selection.has(id))) this.select(this.selection);
      }),
      sketch.on("classes", (ids) => this.repaint(sketch.find(ids))),
      theme.on("change", () => this.setLook({})),
    ];
    this.select([]);
    this.view.lifeSize = screenUnitsPerMm() / sketch.unitsPerMm;
    this.view.set(this.view.state);
    this.#renderer.reset();
  }

  /** @param {Partial<Look>} look */
  setLook(look) {
    this.look = { ...this.look, ...look };
    this.#palette = paletteOf(this.host);
    this.select(this.selection);
    this.repaint();
    this.emit("look", this.look);
  }

  /**
   * @param {string} name @param {Filter | null} filter null lifts it
   * @param {readonly Stroke[]} [affected] the strokes it may treat differently, if not all
   */
  setFilter(name, filter, affected) {
    if (filter) this.#filters.set(name, filter);
    else this.#filters.delete(name);
    this.repaint(affected);
  }

  /** @param {readonly Stroke[]} [strokes] all, if left out */
  repaint(strokes) {
    this.#renderer.repaint(strokes);
  }

  /** Paints what has changed without waiting for the next frame. */
  paintNow() {
    this.#renderer.render();
  }

  /** Hidden strokes cannot be selected, so that no edit reaches ink out of sight. @param {Iterable<number>} ids */
  select(ids) {
    const before = this.selection;
    const strokes = this.sketch.find(ids).filter((stroke) => styleOf(this.sketch, stroke, this.look));
    this.selection = new Set(strokes.map(({ id }) => id));
    this.repaint([...this.sketch.find(before), ...strokes]);
    this.emit("selection", this.selection);
  }

  /** Those of the strokes that are drawn, and how. @param {readonly Stroke[]} strokes */
  styled(strokes) {
    /** @type {[Stroke, Style][]} */
    const styled = [];
    for (const stroke of strokes) {
      let style = styleOf(this.sketch, stroke, this.look);
      for (const filter of this.#filters.values()) {
        const shown = filter(stroke);
        if (!shown) style = null;
        else if (style && shown === "faded") style.faded = true;
      }
      if (style && this.selection.has(stroke.id)) style.selected = true;
      if (style) styled.push([stroke, style]);
    }
    return styled;
  }

  /** @param {Stroke} stroke */
  shows(stroke) {
    return this.styled([stroke]).length > 0;
  }

  /** Shows a stroke in progress above the rest. Pass new arrays each time. @param {Omit<Stroke, "id"> | null} stroke @param {Label} [kind] */
  showWet(stroke, kind) {
    this.lift(stroke ? [[stroke, { kind }]] : []);
  }

  /** Paints strokes on the top layer. @param {[Omit<Stroke, "id">, Style][]} styled @returns {HTMLElement} the layer, which a drag may shift */
  lift(styled) {
    const context = /** @type {CanvasRenderingContext2D} */ (this.#wet.getContext("2d"));
    this.#wetInk = styled;
    context.clearRect(0, 0, this.#wet.width, this.#wet.height);
    paint({ context, ...this.#renderer.frame, unitsPerMm: this.sketch.unitsPerMm, palette: this.#palette }, styled);
    return this.#wet;
  }

  /** An SVG group in page coordinates, above the dry ink. */
  addOverlay() {
    return this.#overlays.appendChild(svg("g"));
  }

  /** @param {Sample} sample @param {Point} client @param {Tool} tool @returns {Tap} */
  tapAt({ x, y, pointer, shift }, client, tool) {
    const reach = (pointer === "touch" ? TAP_REACH.touch : TAP_REACH.other) / this.view.scale;
    const stroke = this.sketch.strokeAt({ x, y }, reach, (near) => this.shows(near));
    return { point: { x, y }, client, reach, stroke, tool: tool.id, pointer, shift };
  }

  /** @param {Tap} tap */
  claimsTap(tap) {
    return [...this.tapHandlers].some((handler) => handler(tap));
  }

  destroy() {
    for (const stop of this.#stopFollowing) stop();
    this.#sizes.disconnect();
    this.host.replaceChildren();
  }

  #followView() {
    const { scale, state } = this.view;
    this.#overlays.setAttribute("transform", `scale(${scale}) translate(${-state.x} ${-state.y})`);
    if (this.#wetInk.length) this.lift(this.#wetInk);
  }

  /** A window dragged to a denser screen keeps its size. */
  #followPixelRatio() {
    const changed = () => {
      if (!this.canvas.isConnected) return;
      this.#resize();
      this.#followPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  /** Sizing a canvas clears it, so everything is painted again from the strokes. */
  #resize() {
    const { clientWidth: width, clientHeight: height } = this.host;
    const ratio = cappedScale(width, height, devicePixelRatio);
    for (const canvas of [this.canvas, this.#wet]) {
      Object.assign(canvas, { width: Math.max(1, width * ratio), height: Math.max(1, height * ratio) });
    }
    Object.assign(this.view, { width, height });
    this.#palette = paletteOf(this.host);
    this.#renderer.reset(ratio);
    this.view.set(this.view.state);
    this.paintNow();
  }
}
