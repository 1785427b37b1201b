/** One sketch, with the controls that give its strokes their labels. */
/** @import {Tool} from "../canvas/pointers.js" */
/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Label} from "../ink/types.js" */
import { Surface } from "../canvas/surface.js";
import { loop } from "../tools/lasso.js";
import { button, h, plural, setText } from "../ui/dom.js";
import { messageOf } from "../ui/messages.js";
import { paper } from "./parts.js";
import { guess } from "./python.js";

const FIT_MARGINS = { top: 24, right: 24, bottom: 24, left: 24 };

/** A first tap says shape: shapes are the few, so blind labelling taps them and calls the rest text. @type {Tool} */
const labeller = {
  id: "label",
  begin: loop,
  tap({ stroke }, surface) {
    surface.select([]);
    if (stroke) surface.sketch.setLabel([stroke.id], surface.sketch.classOf(stroke) === "shape" ? "text" : "shape");
  },
};

/** @param {Sketch} sketch @param {boolean} blind @param {() => unknown} onDone */
export function labelPad(sketch, blind, onDone) {
  /** @type {Surface} */
  let surface;
  const hint = `Text is blue. Tap a stroke to ${blind ? "make it a shape, and again for text" : "flip it"}, or loop round several.`;
  let advice = blind ? hint : "Guessing…";
  const unlabelled = () => sketch.strokes.filter(({ label }) => !label).map(({ id }) => id);

  /** Labels the selection or, with none, all that has no label yet. @param {Label} label */
  function give(label) {
    sketch.setLabel(surface.selection.size ? surface.selection : unlabelled(), label);
    surface.select([]);
  }

  function accept() {
    sketch.confirmAll();
    onDone();
  }

  const host = paper("The sketch to label");
  const status = h("p", { class: "label-status muted", role: "status" });
  const undo = button({ label: "Undo", icon: "undo", iconOnly: true, keys: "mod+z", onClick: () => sketch.undo() });
  const text = button({ label: "Text", icon: "text", kind: "outline", keys: "t", onClick: () => give("text") });
  const shape = button({ label: "Shape", icon: "shape", kind: "outline", keys: "s", onClick: () => give("shape") });
  const done = button({ label: blind ? "Done" : "Accept", icon: "check", kind: "primary", keys: "a", onClick: accept });

  function update() {
    const [chosen, left] = [surface.selection.size, unlabelled().length];
    undo.disabled = !sketch.canUndo;
    text.disabled = shape.disabled = !chosen && !left;
    done.disabled = !sketch.strokes.every((stroke) => sketch.classOf(stroke));
    setText(text.children[1], chosen ? "Text" : "Rest: text");
    setText(shape.children[1], chosen ? "Shape" : "Rest: shape");
    const count = chosen
      ? `${chosen} selected.`
      : `${sketch.size - left} of ${plural(sketch.size, "stroke")} labelled.`;
    setText(status, `${count} ${advice}`);
  }

  /** @param {AbortSignal} leaving */
  async function mount(leaving) {
    surface = new Surface(host);
    leaving.addEventListener("abort", () => surface.destroy());
    surface.tool = labeller;
    surface.show(sketch);
    surface.view.covered = () => FIT_MARGINS;
    surface.view.fit(sketch.bounds());
    surface.on("selection", update);
    sketch.on("change", update);
    update();
    if (blind) return;
    try {
      await guess(sketch, leaving);
      advice = hint;
    } catch (error) {
      advice = `There are no guesses. ${messageOf(error)}`;
    }
    update();
  }

  return { host, status, undo, text, shape, done, mount };
}
