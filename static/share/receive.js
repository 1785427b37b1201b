/** Opens the sketch in the address, on arrival and whenever a link is pasted into an open tab. */
/** @import {App} from "../app.js" */
import { attempt } from "../ui/dom.js";
import { pickFiles } from "../ui/files.js";
import { clearNotice, messageOf, notice, toast } from "../ui/messages.js";
import { decodeSketch } from "./codec.js";
import { openExample } from "./examples.js";
import { isLink } from "./fragment.js";

/** @param {App} app @param {() => unknown} replay */
export function followLinks(app, replay) {
  async function receive() {
    const { hash } = location;
    if (!(isLink("ink", hash) || isLink("example", hash)) || (await resumed(app))) return;
    clearNotice("link");
    try {
      await (isLink("ink", hash) ? openLink(app, hash) : openExample(app, hash.slice("#example=".length)));
    } catch (error) {
      return notice("link", messageOf(error));
    }
    history.replaceState({ sketch: app.sketch.id }, "", hash);
    toast(`“${app.sketch.title}” is now one of your sketches.`, {
      action: { label: "Replay", run: () => attempt(replay) },
    });
  }

  /** The link stays in the address while it is true, since "open in browser" in a chat app passes that on. */
  function forgetLink() {
    if (history.state) history.replaceState(null, "", location.pathname + location.search);
  }

  addEventListener("hashchange", receive);
  app.on("change", forgetLink);
  app.on("sketch", ({ id }) => {
    if (id !== history.state?.sketch) forgetLink();
    clearNotice("model");
  });
  receive();
}

/** After a reload the link's sketch is already stored, and must not be stored again. @param {App} app */
async function resumed(app) {
  const id = history.state?.sketch;
  const isShown = () => app.sketch.id === id;
  // Blocked storage is reported elsewhere, and the link can still be opened.
  if (id) await app.showStored(id, { unless: isShown }).catch(() => {});
  return isShown();
}

/** @param {App} app @param {string} fragment */
async function openLink(app, fragment) {
  const { page, view, look, divider = {} } = await decodeSketch(fragment);
  const { title, ...standIn } = divider;
  const isMissing = title && !divider.model && !divider.name;
  // A sender whose Python had not started has no classes to keep.
  const keepClasses = page.strokes.every(({ predicted }) => predicted);
  app.open(page, { divider: isMissing ? standIn : divider, keepClasses });
  app.surface.setLook(look ?? {});
  if (view) app.view.fit(view);
  if (isMissing) askForModel(app, title);
}

/** @param {App} app @param {string} title */
function askForModel(app, title) {
  const { sketch } = app;
  async function choose() {
    const [file] = await pickFiles();
    if (!file) return;
    sketch.setDivider({ ...sketch.divider, model: await file.text(), title: file.name });
    clearNotice("model");
  }
  const text = `These colours came from the model “${title}”, which is too large for a link. Without its file, the default divider takes over when you draw.`;
  notice("model", text, [{ label: "Open the model…", run: choose }]);
}
