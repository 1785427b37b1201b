/** The Tidy view: the clean diagram over the sketch, and the taps that correct it. */

/** @import {App} from "../app.js" */
/** @import {Tap} from "../canvas/pointers.js" */
/** @import {Drawing, Part} from "./types.js" */
import { settings } from "../storage/settings.js";
import { button, h } from "../ui/dom.js";
import { showError, toast } from "../ui/messages.js";
import { Bar } from "./bar.js";
import { openEditor } from "./editor.js";
import { Follower } from "./follower.js";
import { Layer } from "./layer.js";
import { isUnread } from "./parts.js";

/** Until the pen has rested this long, its tap is the dot of an i or a full stop. */
const DOTTING_MS = 2000;
/** With these, a tap corrects the diagram. All others work on the strokes, so the ink shows through. */
const TAPPING_TOOLS = ["pen", "pan", "correct"];

/** @param {App} app @returns {() => void} goes back to the ink */
export function showTidy(app) {
  const view = new TidyView(app);
  return () => view.close();
}

class TidyView {
  #app;
  #layer;
  #bar;
  #follower;
  #stopListening;
  #inkWanted = false;
  #lastDrawn = -Infinity;
  /** @type {{among: (part: Part) => boolean, picked: (part?: Part) => void, prompt: Element} | undefined} */
  #picking;

  /** @param {App} app */
  constructor(app) {
    const { surface } = app;
    this.#app = app;
    this.#layer = new Layer(surface, (part) => (this.#picking ? this.#finishPick(part) : this.#edit(part, true)));
    this.#bar = new Bar(app, {
      review: () => this.#review(this.#layer.drawing.parts.filter(isUnread).map(({ id }) => id)),
      toggleInk: () => {
        this.#inkWanted = !this.#inkWanted;
        this.#update();
      },
    });
    app.slots.bars.append(this.#bar.element);
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && this.#cancelPick();
    addEventListener("keydown", onkeydown);
    this.#stopListening = [
      () => removeEventListener("keydown", onkeydown),
      app.onTap((tap) => this.#tap(tap)),
      app.on("tool", () => this.#update()),
      app.on("sketch", () => this.#show(null)),
      app.on("change", ({ ink, removed }) => {
        this.#cancelPick();
        if (ink) this.#layer.uncover(removed.map(({ id }) => id));
        this.#update();
      }),
      surface.on("drawn", () => (this.#lastDrawn = performance.now())),
      // The pen's eraser end erases whichever tool is in hand.
      surface.on("down", (tool) => this.#update(tool)),
      surface.on("up", () => this.#update()),
    ];
    this.#follower = new Follower(app, "tidy.draw", {
      progress: (share) => this.#setBusy(share),
      answer: (/** @type {Drawing} */ drawing) => {
        this.#show(drawing);
        this.#setBusy(null);
      },
      failure: (error) => {
        this.#show(null);
        this.#setBusy(null);
        showError(error);
      },
    });
    this.#update();
  }

  close() {
    this.#cancelPick();
    this.#follower.stop();
    for (const stop of this.#stopListening) stop();
    this.#layer.remove();
    this.#bar.element.remove();
    delete document.body.dataset.tidy;
  }

  /** @param {Drawing | null} drawing */
  #show(drawing) {
    if (drawing) this.#layer.show(drawing);
    else {
      this.#cancelPick();
      this.#layer.clear();
    }
    this.#update();
    if (!drawing?.parts.length || settings.get("tidyHinted")) return;
    settings.set("tidyHinted", true);
    toast("Tap a shape, an arrow or a label to correct it. Your ink is kept.");
  }

  /** @param {number | null} share */
  #setBusy(share) {
    this.#bar.showProgress(share);
    const state = share === null ? "ready" : "busy";
    // Setting it again would restyle the whole page at each step.
    if (document.body.dataset.tidy !== state) document.body.dataset.tidy = state;
  }

  #update(tool = this.#app.tool) {
    this.#layer.showInk(this.#inkWanted || !TAPPING_TOOLS.includes(tool.id));
    this.#bar.update({ unread: this.#layer.drawing.parts.filter(isUnread).length, inkShown: this.#inkWanted });
  }

  /** @param {Tap} tap */
  #tap(tap) {
    if (this.#picking) {
      this.#finishPick(this.#layer.partAt(tap, { interiors: true, among: this.#picking.among }));
      return true;
    }
    const writing = tap.tool === "pen";
    if (!TAPPING_TOOLS.includes(tap.tool) || (writing && performance.now() - this.#lastDrawn < DOTTING_MS))
      return false;
    const part = this.#layer.partAt(tap, { interiors: !writing || tap.pointer === "mouse" });
    if (part) this.#edit(part, tap.pointer === "mouse");
    return !!part;
  }

  /** @param {Part} part @param {boolean} typing @param {() => void} [onLabelled] */
  #edit(part, typing, onLabelled) {
    openEditor(part, {
      sketch: this.#app.sketch,
      layer: this.#layer,
      typing,
      pick: (hint, among, picked) => this.#startPick(hint, among, picked),
      onClose: (labelled) => {
        if (!this.#picking) this.#layer.highlight(undefined);
        if (labelled) onLabelled?.();
      },
    });
  }

  /** Opens each part in turn, for as long as the person gives its text. @param {number[]} ids */
  #review([id, ...rest]) {
    const part = this.#layer.partOf(id);
    if (!part) return;
    this.#layer.reveal(part);
    this.#edit(part, matchMedia("(pointer: fine)").matches, () => this.#review(rest));
  }

  /** @param {string} hint @param {(part: Part) => boolean} among @param {(part?: Part) => void} picked */
  #startPick(hint, among, picked) {
    const cancel = button({ label: "Cancel", onClick: () => this.#cancelPick() });
    const prompt = h("div", { class: "bar tidy-prompt" }, h("p", { role: "status" }, hint), cancel);
    this.#bar.element.replaceWith(prompt);
    this.#picking = { among, picked, prompt };
  }

  /** @param {Part | undefined} part */
  #finishPick(part) {
    if (!part || this.#picking?.among(part)) this.#picking?.picked(part);
    this.#cancelPick();
  }

  #cancelPick() {
    if (!this.#picking) return;
    this.#picking.prompt.replaceWith(this.#bar.element);
    this.#picking = undefined;
    this.#layer.highlight(undefined);
  }
}
