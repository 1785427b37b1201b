/** Sketches to try. tools/examples.py generates them, and example-links.js holds each as a link's fragment. */
/** @import {App} from "../app.js" */
import { picture } from "../canvas/picture.js";
import { Sketch } from "../ink/sketch.js";
import { openDialog } from "../ui/dialog.js";
import { attempt, button, h } from "../ui/dom.js";
import { decodeSketch } from "./codec.js";
import fragments from "./example-links.js";
import { LinkError } from "./fragment.js";

const THUMBNAIL = { width: 200, height: 150 };

/** The examples opened in this tab that nobody has changed yet. @type {WeakMap<Sketch, string>} */
const untouched = new WeakMap();

/** @param {Sketch} sketch */
export function shortLinkOf(sketch) {
  return untouched.has(sketch) ? `#example=${untouched.get(sketch)}` : undefined;
}

/** @param {App} app @param {string} name */
export async function openExample(app, name) {
  if (!fragments.has(name))
    throw new LinkError("This link names an example that does not exist. It may have been cut short.");
  const sketch = app.open(await pageOf(name), { divider: {} });
  untouched.set(sketch, name);
  sketch.on("change", () => untouched.delete(sketch));
}

/** One low row on an empty page, so that it is not in the pen's way. @param {App} app */
export function offerExamples(app) {
  const buttons = [...fragments.keys()].map((name) =>
    button({ label: labelOf(name), onClick: () => openExample(app, name) }),
  );
  const caption = h("p", { class: "muted" }, "Or try a generated example");
  app.slots.empty.append(
    h("section", { class: "examples", "aria-label": "Examples" }, caption, h("div", { class: "bar" }, buttons)),
  );
}

/** @param {App} app */
export async function showExamples(app) {
  const cards = [...fragments.keys()].map(async (name) => {
    const onclick = () => {
      dialog.close();
      attempt(() => openExample(app, name));
    };
    const thumbnail = picture(new Sketch(await pageOf(name)), THUMBNAIL);
    return h("button", { type: "button", class: "example", onclick }, thumbnail, labelOf(name));
  });
  const content = h(
    "div",
    { class: "stack" },
    h("div", { class: "example-cards" }, await Promise.all(cards)),
    h("p", { class: "muted" }, "Strokewise generated this ink. No person drew it."),
  );
  const dialog = openDialog({ title: "Examples", content });
}

/** @param {string} name */
function labelOf(name) {
  return name[0].toUpperCase() + name.slice(1).replace("-", " ");
}

/** @param {string} name */
async function pageOf(name) {
  return (await decodeSketch(fragments.get(name) ?? "")).page;
}
