/** @import {App} from "../app.js" */
import { saveJson } from "../controls/saving.js";
import { contains } from "../ink/geometry.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { download, fileName } from "../ui/files.js";
import { toast } from "../ui/messages.js";
import { linkTo } from "./address.js";
import { encodeSketch } from "./codec.js";
import { pickDetails } from "./details.js";
import { shortLinkOf } from "./examples.js";
import { LinkError } from "./fragment.js";
import { linkPanel } from "./link-panel.js";

/** @param {App} app */
export async function shareSketch(app) {
  const { sketch } = app;
  if (!sketch.size) return void toast("Draw something first, then share it.");
  const page = { ...sketch.toPage(), meta: { ...sketch.meta, title: sketch.title } };
  const more = [
    button({ label: "Copy as image", icon: "image", kind: "outline", onClick: () => copyImage(app) }),
    button({ label: "Save file", icon: "download", kind: "outline", onClick: () => saveJson(sketch) }),
  ];
  const shared = { page, view: viewOf(app), look: app.surface.look, divider: sketch.divider };
  let content;
  try {
    const fragment = (!shared.view && shortLinkOf(sketch)) || (await encodeSketch(shared));
    content = [linkPanel(linkTo(fragment), { title: sketch.title, more }), modelNote(shared)];
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    content = [h("p", null, error.message), h("div", { class: "share-ways" }, more)];
  }
  openDialog({ title: "Share", content: h("div", { class: "stack" }, content) });
}

/** The part of the ink that is in sight, unless that is all of it or none. @param {App} app */
function viewOf({ sketch, view }) {
  const [ink, seen] = [sketch.bounds(), view.visible()];
  if (!ink || contains(seen, ink) || !sketch.within(seen).length) return undefined;
  return {
    minX: Math.max(ink.minX, seen.minX),
    minY: Math.max(ink.minY, seen.minY),
    maxX: Math.min(ink.maxX, seen.maxX),
    maxY: Math.min(ink.maxY, seen.maxY),
  };
}

/** @param {import("./codec.js").Shared} shared */
function modelNote(shared) {
  const { divider } = pickDetails(shared, new Set());
  if (!shared.divider?.model || divider.model) return null;
  return h(
    "p",
    { class: "muted" },
    `The model “${divider.title}” is too large for a link. The colours travel, and the receiver is asked for its file.`,
  );
}

/** @param {App} app */
async function copyImage(app) {
  // Safari allows the write only during the tap, so it gets the promise of the image.
  if (navigator.clipboard?.write) {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": app.png() })]);
    toast("Image copied.");
  } else {
    download(await app.png(), fileName(app.sketch.title, "png"));
    toast("This browser cannot copy images here, so the image was saved instead.");
  }
}
