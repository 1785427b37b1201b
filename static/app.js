/** @import {Tap, Tool} from "./canvas/pointers.js" */
/** @import {ViewState} from "./canvas/view.js" */
/** @import {Change} from "./ink/sketch.js" */
/** @import {Divider, Page} from "./ink/types.js" */
import { png } from "./canvas/picture.js";
import { Surface } from "./canvas/surface.js";
import { Emitter } from "./emitter.js";
import { Engine } from "./engine/engine.js";
import { Sketch } from "./ink/sketch.js";
import { Library } from "./storage/library.js";
import { screenUnitsPerMm, settings } from "./storage/settings.js";
import { pen } from "./tools/pen.js";
import { byId } from "./ui/dom.js";
import { Panel } from "./ui/panel.js";

/**
 * Something a person can ask for, from the menu or the keyboard. The help sheet lists those with keys.
 * @typedef {object} Command
 * @property {string} label
 * @property {() => unknown} run a rejection is shown to the person
 * @property {string} [icon]
 * @property {string} [keys] such as "mod+shift+z"; see ui/keys.js
 * @property {boolean} [native] the browser acts on the keys itself
 * @property {"sketch" | "save" | "edit" | "view" | "more"} [menu]
 * @property {() => boolean} [enabled]
 * @property {() => boolean} [checked]
 */

/**
 * @typedef {object} AppEvents
 * @property {Sketch} sketch another sketch is on show
 * @property {Change} change the sketch on show was edited
 * @property {number[]} classes these of its strokes have a new guess
 * @property {Tool} tool
 * @property {Set<number>} selection
 * @property {void} inkNeeded any view that stands in for the ink should give way
 */

/**
 * What every feature is given: the sketch on show, and the places to add to.
 * @extends {Emitter<AppEvents>}
 */
export class App extends Emitter {
  engine = new Engine();
  library = new Library();
  surface = new Surface(byId("stage"));
  view = this.surface.view;
  panel = new Panel(byId("panel"));
  slots = {
    /** Top right: one button a feature. */
    actions: byId("actions"),
    /** Seen while the page is blank. */
    empty: byId("empty-slot"),
    /** Bottom centre: a `.bar` of controls for a mode. */
    bars: byId("bars"),
  };
  /** @type {Command[]} */
  commands = [];
  /** @type {(() => void)[]} */
  #stopFollowing = [];

  constructor() {
    super();
    this.surface.on("selection", (ids) => this.emit("selection", ids));
  }

  get sketch() {
    return this.surface.sketch;
  }

  get tool() {
    return this.surface.tool;
  }

  get selection() {
    return this.surface.selection;
  }

  /** @param {Sketch} sketch @param {ViewState} [view] fitted, if left out */
  show(sketch, view) {
    // A stroke in progress ends on the sketch it began on, or, if that is the same one reloaded, carries on.
    if (sketch.id !== this.sketch.id) this.surface.pointers.finish();
    for (const stop of this.#stopFollowing) stop();
    this.#stopFollowing = [
      sketch.on("change", (change) => this.emit("change", change)),
      sketch.on("classes", (ids) => this.emit("classes", ids)),
    ];
    this.library.keep(sketch);
    this.surface.show(sketch);
    this.emit("sketch", sketch);
    if (view) this.view.set(view);
    else this.view.fit(sketch.bounds());
  }

  /**
   * Shows a page as a new stored sketch, coloured by its own guesses until Python has some.
   * @param {Page} page already checked
   * @param {{title?: string, view?: ViewState, divider?: Divider, keepClasses?: boolean}} [options]
   */
  open(page, { title, view, divider = settings.get("divider", {}), keepClasses } = {}) {
    const sketch = new Sketch(page, { name: title, divider, keepClasses });
    this.show(sketch, view);
    this.library.keep(sketch).saveAll();
    return sketch;
  }

  /** Shows a blank sketch, which is stored once it has ink. */
  startSketch() {
    const name = `Sketch, ${new Date().toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" })}`;
    this.show(
      new Sketch({ units_per_mm: screenUnitsPerMm(), strokes: [] }, { name, divider: settings.get("divider", {}) }),
    );
  }

  /** @param {string} id @param {{unless?: () => boolean, view?: ViewState}} [options] `unless` is asked once it has been read */
  async showStored(id, { unless, view } = {}) {
    const stored = await this.library.read(id);
    if (!stored || stored.sketch === this.sketch || unless?.()) return;
    this.library.keep(stored.sketch, stored);
    this.show(stored.sketch, view ?? stored.view);
  }

  /** @param {Tool} tool */
  setTool(tool = pen) {
    this.surface.tool = tool;
    this.emit("tool", tool);
  }

  /** Offers every tap but the eraser's to the handler first. It returns true to take it. @param {(tap: Tap) => unknown} handler */
  onTap(handler) {
    this.surface.tapHandlers.add(handler);
    return () => void this.surface.tapHandlers.delete(handler);
  }

  /** @param {Iterable<number>} ids */
  select(ids) {
    this.surface.select(ids);
  }

  /** @param {Command} command */
  addCommand(command) {
    this.commands.push(command);
    return command;
  }

  /** The visible layers as an image. */
  png() {
    return png(this.sketch, this.surface.look);
  }
}
