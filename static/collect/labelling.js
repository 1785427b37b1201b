/** Labelling a study's sketches one by one: by correcting the default divider's guesses, or blind. */
/** @import {Tool} from "../canvas/pointers.js" */
/** @import {Label} from "../ink/types.js" */
/** @import {Route, Screen} from "./routes.js" */
/** @import {Collected, Study} from "./store.js" */
import { Surface } from "../canvas/surface.js";
import { Sketch } from "../ink/sketch.js";
import { correct } from "../tools/correct.js";
import { confirmDialog } from "../ui/dialog.js";
import { button, h, plural, setText } from "../ui/dom.js";
import { isForControl, matchesKeys } from "../ui/keys.js";
import { messageOf, toast } from "../ui/messages.js";
import { topBar } from "./parts.js";
import { guess } from "./python.js";
import { go } from "./routes.js";
import { isLabelled, sketchesOf } from "./sets.js";
import { putSketch, remove } from "./store.js";

const MARGIN = 24;

/** @param {Study} study @param {Route} route @returns {Promise<Screen>} */
export async function labelScreen(study, route) {
  const pages = await sketchesOf(study);
  if (!pages.length) throw new Error("This study has no sketches to label yet.");
  const named = pages.findIndex(({ meta }) => meta.writer === route.writer && meta.diagram === route.diagram);
  const index =
    named >= 0
      ? named
      : Math.max(
          pages.findIndex((page) => !isLabelled(page)),
          0,
        );
  const { writer, diagram } = pages[index].meta;
  // Pinned in the address, or a reload would move on as soon as this sketch is labelled.
  if (named < 0) history.replaceState(null, "", `#/${new URLSearchParams({ ...route, writer, diagram })}`);
  const blind = route.mode !== "guesses";
  const sketch = keptSketch(study, pages[index], blind);

  const toRoster = () => go({ screen: "roster", study: study.id });
  const show = (/** @type {Collected | undefined} */ page) =>
    page ? go({ ...route, writer: page.meta.writer, diagram: page.meta.diagram }) : toRoster();
  const accept = () => {
    sketch.confirmAll();
    if (isLabelled(sketch)) show(pages[index + 1]);
    else toast("Some strokes have no label yet.");
  };
  async function discard() {
    const message = "It will be deleted from this device. This cannot be undone.";
    if (!(await confirmDialog({ title: "Delete this sketch?", message, action: "Delete" }))) return;
    await remove([study.id, writer, diagram]);
    show(pages[index + 1]);
  }

  const host = h(
    "div",
    { class: "paper" },
    h("canvas", { id: "canvas", role: "img", "aria-label": "The sketch to label" }),
  );
  const status = h("p", { class: "label-status muted", role: "status" });
  /** @type {Surface} */
  let surface;
  let guessing = blind ? "" : "Guessing…";
  const open = () => sketch.strokes.filter(({ label }) => !label).map(({ id }) => id);
  const mark = (/** @type {Label} */ label) => () => {
    sketch.setLabel(surface.selection.size ? surface.selection : open(), label);
    surface.select([]);
  };
  const actions = {
    previous: {
      label: "Previous sketch",
      icon: "left",
      iconOnly: true,
      keys: "arrowleft",
      onClick: () => show(pages[index - 1]),
    },
    following: {
      label: "Next sketch",
      icon: "right",
      iconOnly: true,
      keys: "arrowright",
      onClick: () => show(pages[index + 1]),
    },
    undo: { label: "Undo", icon: "undo", iconOnly: true, keys: "mod+z", onClick: () => sketch.undo() },
    text: { label: "Text", icon: "text", keys: "t", onClick: mark("text") },
    shape: { label: "Shape", icon: "shape", keys: "s", onClick: mark("shape") },
    accept: { label: blind ? "Done" : "Accept", icon: "check", keys: "a", onClick: accept },
  };
  const [previous, following, undo] = [actions.previous, actions.following, actions.undo].map(button);
  const [text, shape] = [actions.text, actions.shape].map((action) => button({ ...action, kind: "outline" }));
  const done = button({ ...actions.accept, kind: "primary" });
  previous.disabled = index === 0;
  following.disabled = index === pages.length - 1;

  function update() {
    const [chosen, left] = [surface.selection.size, open().length];
    undo.disabled = !sketch.canUndo;
    text.disabled = shape.disabled = !chosen && !left;
    done.disabled = !sketch.strokes.every((stroke) => sketch.classOf(stroke));
    setText(text.lastElementChild ?? text, chosen ? "Text" : "Rest: text");
    setText(shape.lastElementChild ?? shape, chosen ? "Shape" : "Rest: shape");
    const state = chosen
      ? `${plural(chosen, "stroke")} selected.`
      : `${sketch.size - left} of ${plural(sketch.size, "stroke")} labelled.`;
    setText(status, `${state} ${guessing || `${correct.hint}.`}`);
    document.body.dataset.strokes = String(sketch.size);
  }

  const mounted = () => {
    const leaving = new AbortController();
    surface = new Surface(host);
    surface.tool = /** @type {Tool} */ (correct);
    surface.show(sketch);
    surface.view.covered = () => ({ top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN });
    surface.view.fit(sketch.bounds());
    surface.on("selection", update);
    sketch.on("change", update);
    update();
    const press = (/** @type {KeyboardEvent} */ event) => {
      const at = Object.values(actions).findIndex(({ keys }) => matchesKeys(keys, event));
      if (at >= 0 && !isForControl(event)) [previous, following, undo, text, shape, done][at].click();
    };
    addEventListener("keydown", press, { signal: leaving.signal });
    if (!blind) {
      const settle = (/** @type {string} */ message) => {
        guessing = message;
        if (!leaving.signal.aborted) update();
      };
      guess(sketch, leaving.signal).then(
        () => settle(""),
        (error) => settle(`No guesses: ${messageOf(error)}`),
      );
    }
    return () => {
      leaving.abort();
      surface.destroy();
    };
  };

  const title = study.prompts.find((prompt) => prompt.diagram === diagram)?.title ?? diagram;
  const place = h("span", { class: "muted place" }, `${writer} · ${index + 1} of ${pages.length}`);
  const top = topBar(
    button({ label: "Roster", icon: "close", iconOnly: true, onClick: toRoster }),
    title,
    place,
    previous,
    following,
  );
  const trash = button({ label: "Delete this sketch", icon: "trash", iconOnly: true, onClick: discard });
  const foot = h(
    "div",
    { class: "foot-bar labels" },
    h("div", { class: "row" }, trash, undo),
    h("div", { class: "row" }, text, shape),
    done,
  );
  return { title: `Label: ${title}`, content: [top, host, status, foot], mounted };
}

/** Stored again after every change. Guesses are neither loaded nor stored, so that blind stays blind. @param {Study} study @param {Collected} page @param {boolean} blind */
function keptSketch(study, page, blind) {
  const sketch = new Sketch({ ...page, strokes: page.strokes.map(({ predicted, p_text, ...stroke }) => stroke) });
  // Once guesses have had a say in a sketch's labels, it can no longer claim to be blind.
  const labelling = blind && page.meta.labelling !== "guesses" ? "blind" : "guesses";
  sketch.on("change", () => {
    const meta = { ...page.meta, labelling, labelled: new Date().toISOString() };
    putSketch(study.id, { ...page, meta, strokes: [...sketch.strokes] });
  });
  return sketch;
}
