/** The legend: counts of each class, which are also the layer switches, and the way through unsure strokes. */

/** @import {App} from "../app.js" */
/** @import {Label} from "../ink/types.js" */
import { boxOf } from "../ink/geometry.js";
import { settings } from "../storage/settings.js";
import { byId, h, plural, setPressed, setText } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { commandButton } from "./command-button.js";

/** @typedef {Record<Label | "unsure" | "guessed", Set<number>>} Tally */

/** @param {App} app */
export function install(app) {
  const { surface } = app;
  /** @type {Tally} kept up stroke by stroke, so that a large page counts no slower */
  const tally = { text: new Set(), shape: new Set(), unsure: new Set(), guessed: new Set() };

  /** @param {string} label @param {string} icon @param {string} keys @param {keyof typeof surface.look} key */
  const toggle = (label, icon, keys, key) =>
    app.addCommand({
      label,
      icon,
      keys,
      menu: "view",
      checked: () => surface.look[key],
      run: () => surface.setLook({ [key]: !surface.look[key] }),
    });
  const layers = {
    text: commandButton(toggle("Show text", "text", "4", "text"), { label: "Text", iconOnly: false }),
    shape: commandButton(toggle("Show shapes", "shape", "5", "shape"), { label: "Shapes", iconOnly: false }),
  };
  const plain = commandButton(toggle("Plain ink", "plain", "6", "plain"));
  toggle("Shapes as double lines", "hollow", "7", "hollow");
  const unsure = commandButton(reviewCommand(app, tally), { iconOnly: false });
  const confirm = commandButton(
    app.addCommand({
      label: "Confirm all",
      icon: "confirm",
      keys: "shift+c",
      enabled: () => tally.guessed.size > 0,
      run: () => confirmAll(app),
    }),
    { iconOnly: false },
  );
  unsure.classList.add("is-unsure");
  confirm.classList.add("collapses");
  for (const [kind, element] of Object.entries(layers)) {
    element.classList.add("layer", "collapses", `is-${kind}`);
    element.append(h("span", { class: "count" }));
  }
  byId("legend").append(layers.text, layers.shape, plain, h("span", { class: "rule" }), unsure, confirm);

  /** @param {Iterable<number>} ids */
  const recount = (ids) => {
    const { sketch } = app;
    for (const id of ids) {
      for (const set of Object.values(tally)) set.delete(id);
      const stroke = sketch.stroke(id);
      const kind = stroke && sketch.classOf(stroke);
      if (!kind) continue;
      tally[kind].add(id);
      if (!stroke.label) tally.guessed.add(id);
      if (sketch.isUnsure(stroke)) tally.unsure.add(id);
    }
    Object.assign(document.body.dataset, { strokes: sketch.size, text: tally.text.size, shape: tally.shape.size });
    setText(layers.text.children[2], tally.text.size.toLocaleString("en"));
    setText(layers.shape.children[2], tally.shape.size.toLocaleString("en"));
    setText(unsure.children[1], `${tally.unsure.size.toLocaleString("en")} unsure`);
    unsure.disabled = !tally.unsure.size;
    confirm.disabled = !tally.guessed.size;
  };
  app.on("sketch", ({ strokes }) => {
    for (const set of Object.values(tally)) set.clear();
    recount(strokes.map(({ id }) => id));
    surface.setLook({ text: true, shape: true });
  });
  app.on("change", ({ removed, added }) => recount([...removed, ...added].map(({ id }) => id)));
  app.on("classes", recount);

  surface.on("look", (look) => {
    setPressed(layers.text, look.text);
    setPressed(layers.shape, look.shape);
    setPressed(plain, look.plain);
    settings.set("look", { plain: look.plain, hollow: look.hollow });
  });
  surface.setLook(settings.get("look", {}));
  // A new stroke that vanished into a hidden layer would look lost.
  surface.on("drawn", () => (surface.look.text && surface.look.shape) || surface.setLook({ text: true, shape: true }));
}

/** Selects the next unsure stroke. Labelling that one moves on by itself. @param {App} app @param {Tally} tally */
function reviewCommand(app, { unsure }) {
  /** @type {number | undefined} */
  let current;
  const step = () => {
    const { sketch, surface } = app;
    const waiting = sketch.find(unsure).filter(({ id }) => !sketch.stroke(id)?.label);
    const after = current === undefined ? -1 : sketch.rank(current);
    const next = waiting.find(({ id }) => sketch.rank(id) > after) ?? waiting.at(0);
    current = next?.id;
    if (!next) return app.select([]);
    if (!surface.look.text || !surface.look.shape) surface.setLook({ text: true, shape: true });
    app.select([next.id]);
    app.view.reveal(boxOf(next));
  };
  app.on("sketch", () => {
    current = undefined;
  });
  app.on("change", ({ ink, added }) => {
    const answered = !ink && added.length === 1 && added[0].id === current && added[0].label;
    if (answered && app.selection.has(added[0].id)) step();
  });
  return app.addCommand({
    label: "Next unsure stroke",
    icon: "unsure",
    keys: "u",
    enabled: () => unsure.size > 0,
    run: step,
  });
}

/** @param {App} app */
function confirmAll(app) {
  toast(`${plural(app.sketch.confirmAll(), "guess is now a label", "guesses are now labels")}.`);
}
