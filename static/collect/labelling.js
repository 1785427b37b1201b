/** Labelling a study's sketches one by one: by correcting the default divider's guesses, or blind. */
/** @import {Route, Screen} from "./routes.js" */
/** @import {Collected, Study} from "./store.js" */
import { Sketch } from "../ink/sketch.js";
import { button, h } from "../ui/dom.js";
import { isForControl, matchesKeys } from "../ui/keys.js";
import { labelPad } from "./label-pad.js";
import { deleted } from "./managing.js";
import { topBar } from "./parts.js";
import { go, setAddress } from "./routes.js";
import { isLabelled, sketchesOf } from "./sets.js";
import { putSketch } from "./store.js";

/** @param {Study} study @param {Route} route @returns {Promise<Screen>} */
export async function labelScreen(study, route) {
  const pages = await sketchesOf(study);
  if (!pages.length) throw new Error("This study has no sketches to label yet.");
  const named = pages.find(({ meta }) => meta.writer === route.writer && meta.diagram === route.diagram);
  const page = named ?? pages.find((each) => !isLabelled(each)) ?? pages[0];
  const index = pages.indexOf(page);
  const { writer, diagram } = page.meta;
  // Otherwise a reload would move on as soon as this sketch has its last label.
  setAddress({ ...route, writer, diagram });

  /** @param {Collected} [other] the roster, if left out */
  function show(other) {
    go(
      other
        ? { ...route, writer: other.meta.writer, diagram: other.meta.diagram }
        : { screen: "roster", study: study.id },
    );
  }

  function showNextUnlabelled() {
    show([...pages.slice(index + 1), ...pages.slice(0, index)].find((each) => !isLabelled(each)));
  }

  async function discard() {
    if (await deleted([study.id, writer, diagram], "Delete this sketch?", "It")) showNextUnlabelled();
  }

  const blind = route.mode !== "guesses";
  const { host, status, undo, text, shape, done, mount } = labelPad(
    keptSketch(study, page, blind),
    blind,
    showNextUnlabelled,
  );
  const close = button({ label: "Roster", icon: "close", iconOnly: true, onClick: () => show() });
  const trash = button({ label: "Delete this sketch", icon: "trash", iconOnly: true, onClick: discard });
  const previous = button({
    label: "Previous sketch",
    icon: "left",
    iconOnly: true,
    onClick: () => show(pages[index - 1]),
  });
  const next = button({ label: "Next sketch", icon: "right", iconOnly: true, onClick: () => show(pages[index + 1]) });
  previous.disabled = index === 0;
  next.disabled = index === pages.length - 1;

  const shortcuts = { arrowleft: previous, arrowright: next, "mod+z": undo, t: text, s: shape, a: done };
  /** @param {KeyboardEvent} event */
  function press(event) {
    // A held key would accept sketches that nobody has looked at.
    if (event.repeat || isForControl(event)) return;
    for (const [keys, target] of Object.entries(shortcuts)) if (matchesKeys(keys, event)) target.click();
  }

  const title = study.prompts.find((prompt) => prompt.diagram === diagram)?.title ?? diagram;
  const place = h("span", { class: "muted place" }, `${writer} · ${index + 1} of ${pages.length}`);
  const foot = [h("div", { class: "row" }, trash, undo), h("div", { class: "row" }, text, shape), done];
  return {
    title: `Label: ${title}`,
    content: [topBar(close, title, place, previous, next), host, status, h("div", { class: "foot-bar" }, foot)],
    mount(leaving) {
      addEventListener("keydown", press, { signal: leaving });
      mount(leaving);
    },
  };
}

/**
 * Stored again after every change. Guesses are neither loaded nor stored, so that blind stays blind.
 * @param {Study} study @param {Collected} page @param {boolean} blind
 */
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
