/** The sketch's name, and the sheet of all sketches. */

/** @import {App} from "../app.js" */
/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Summary} from "../storage/database.js" */
import { picture } from "../canvas/picture.js";
import { backUp } from "../storage/backup.js";
import { confirmDialog, openDialog, promptDialog } from "../ui/dialog.js";
import { attempt, button, byId, h, plural, setText } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { openMenu } from "../ui/popover.js";
import { commandButton } from "./command-button.js";
import { saveJson } from "./saving.js";

const THUMBNAIL = { width: 200, height: 130 };

/** @param {App} app */
export function install(app) {
  app.addCommand({ label: "New sketch", icon: "plus", keys: "n", menu: "sketch", run: () => app.startSketch() });
  const list = app.addCommand({
    label: "Your sketches",
    icon: "sketches",
    keys: "o",
    menu: "sketch",
    run: () => showSketches(app),
  });
  app.addCommand({ label: "Rename…", icon: "edit", menu: "sketch", run: () => rename(app.sketch) });

  const title = commandButton(list, { icon: undefined, iconOnly: false });
  title.classList.add("title");
  byId("sketch-bar").append(title, h("span", { class: "unsaved-mark" }, "Not saved"));
  const update = () => {
    setText(title.children[0], app.sketch.title);
    document.title = `${app.sketch.title} · Strokewise`;
  };
  app.on("sketch", update);
  app.on("change", (change) => change.title && update());
}

/** @param {App} app */
export async function saveBackup(app) {
  download(await backUp(app.library), `strokewise-backup-${new Date().toISOString().slice(0, 10)}.jsonl`);
}

/** @param {Sketch} sketch */
async function rename(sketch) {
  const title = await promptDialog({ title: "Rename the sketch", label: "Name", value: sketch.title });
  if (title) sketch.rename(title);
}

/** @param {App} app */
async function showSketches(app) {
  const cards = h("ul", { class: "cards sketches" });
  // Only the sketches scrolled into sight are read and painted.
  const thumbnails = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      thumbnails.unobserve(target);
      attempt(async () => {
        const stored = await app.library.read(target.getAttribute("data-id") ?? "");
        if (stored) target.append(picture(stored.sketch, THUMBNAIL));
      });
    }
  });
  /** @param {() => unknown} action */
  const closing = (action) => () => {
    dialog.close();
    return action();
  };
  const backup = button({ label: "Back up all", icon: "download", kind: "outline", onClick: () => saveBackup(app) });
  const refresh = async () => {
    const summaries = await app.library.list();
    cards.replaceChildren(
      ...summaries.map((summary) =>
        card(
          app,
          summary,
          closing(() => app.showStored(summary.id)),
          refresh,
        ),
      ),
    );
    for (const frame of cards.querySelectorAll(".thumbnail")) thumbnails.observe(frame);
    backup.disabled = !summaries.length;
    if (!summaries.length)
      cards.append(h("li", { class: "muted none" }, "Nothing yet. A sketch is kept from its first stroke."));
  };
  await refresh();
  /** @type {HTMLDialogElement} */
  const dialog = openDialog({
    title: "Your sketches",
    wide: true,
    content: [cards, h("p", { class: "muted small" }, await storageAdvice())],
    actions: [
      backup,
      button({ label: "Restore", icon: "upload", kind: "outline", onClick: closing(() => byId("file-input").click()) }),
      button({ label: "New sketch", icon: "plus", kind: "primary", onClick: closing(() => app.startSketch()) }),
    ],
    onClose: () => thumbnails.disconnect(),
  });
}

async function storageAdvice() {
  const where = "Sketches stay in this browser and are never uploaded.";
  if (await navigator.storage?.persisted?.().catch(() => false)) {
    return `${where} It has agreed to keep them until you clear its data. A backup also takes them to another browser.`;
  }
  return `${where} It may clear them: Safari does after a week without a visit. Install the page, or keep a backup. An installed page may not see these sketches until you restore the backup there.`;
}

/** @param {App} app @param {Summary} summary @param {() => unknown} open @param {() => Promise<void>} refresh */
function card(app, { id, title, strokes, updated }, open, refresh) {
  /** @param {(sketch: Sketch) => unknown} action */
  const withSketch = (action) => async () => {
    const stored = await app.library.read(id);
    if (stored) await action(app.library.keep(stored.sketch, stored).sketch);
    await refresh();
  };
  const remove = async () => {
    const message = `“${title}” and its ${plural(strokes, "stroke")} will be gone for good.`;
    if (!(await confirmDialog({ title: "Delete this sketch?", message, action: "Delete" }))) return;
    if (app.sketch.id === id) app.startSketch();
    await app.library.delete(id);
    await refresh();
  };
  const items = [
    { label: "Rename…", icon: "edit", run: withSketch(rename) },
    { label: "Save ink", icon: "download", run: withSketch(saveJson) },
    { label: "Delete…", icon: "trash", run: remove },
  ];
  /** @type {HTMLButtonElement} */
  const more = button({
    label: `More for ${title}`,
    icon: "more",
    iconOnly: true,
    onClick: () => openMenu(more, [items]),
  });
  const when = new Date(updated).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  return h(
    "li",
    null,
    h(
      "button",
      { type: "button", class: "card", "aria-current": id === app.sketch.id, onclick: () => attempt(open) },
      h("span", { class: "thumbnail", "data-id": id, "aria-hidden": true }),
      h("strong", null, title),
      h("span", { class: "muted small" }, `${plural(strokes, "stroke")} · ${when}`),
    ),
    more,
  );
}
