/** Brings back the last sketch, follows other tabs, and says plainly when ink is not being stored. */

/** @import {App} from "../app.js" */
import { MAX_STROKES } from "../ink/types.js";
import { database } from "../storage/database.js";
import { screenUnitsPerMm, settings, tabSettings } from "../storage/settings.js";
import { attempt } from "../ui/dom.js";
import { clearNotice, messageOf, notice, toast } from "../ui/messages.js";
import { saveJson } from "./saving.js";
import { saveBackup } from "./sketches.js";

/** The view is stored, and another tab's edits are fetched, once they have stopped for this long. */
const SETTLE_MS = 300;

/** @param {App} app */
export function install(app) {
  const last = tabSettings.get("sketch", "");
  const remember = () => tabSettings.set("sketch", app.sketch.id);
  app.startSketch();
  app.on("sketch", remember);
  app.on("change", remember);
  app.library.on("forked", () => {
    remember();
    toast("This sketch was changed in another tab too, so yours carries on as a copy. Both are kept.");
  });
  reportStorage(app);
  keepView(app);
  followOtherTabs(app);
  followCalibration(app);
  warnWhenFull(app);
  // Firefox asks the person, so wait until there is something to keep.
  const stop = app.library.on("edited", () => {
    stop();
    navigator.storage?.persist?.();
  });
  resume(app, last).finally(() => document.body.classList.add("resumed"));
}

/** A link, or a stroke, that comes first keeps the screen. @param {App} app @param {string} last what this tab showed before a reload */
async function resume(app, last) {
  const blank = app.sketch;
  const unless = () => app.sketch !== blank || blank.canUndo || app.surface.drawing;
  try {
    await database();
    const id = last || (await app.library.list()).at(0)?.id;
    if (id) await app.showStored(id, { unless });
  } catch (error) {
    warnOfStorage(app, error);
  }
}

/** @param {App} app */
function reportStorage(app) {
  const { library } = app;
  let failing = false;
  const update = () => {
    document.body.dataset.saved = String(library.isSaved);
    // Once said is enough: it would otherwise come back after every stroke.
    if (library.error && !failing) warnOfStorage(app, library.error);
    if (failing && library.isSaved) clearNotice("storage");
    failing = library.isSaved ? false : failing || !!library.error;
    document.body.classList.toggle("unsaved", failing);
  };
  library.on("state", update);
  library.on("edited", () => library.error && library.flush());
  update();
  addEventListener("beforeunload", (event) => failing && event.preventDefault());
}

/** @param {App} app @param {unknown} error */
function warnOfStorage(app, error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = full
    ? "This browser's storage is full"
    : `This browser's storage is blocked (${messageOf(error).replace(/\.$/, "")})`;
  notice("storage", `${cause}, so new ink will be gone when this tab closes. Save a file to keep it.`, [
    { label: "Save ink", run: () => saveJson(app.sketch) },
    { label: "Back up all", run: () => saveBackup(app) },
  ]);
}

/** @param {App} app */
function keepView(app) {
  let timer = 0;
  const save = () => app.library.keep(app.sketch).saveView(app.view.state);
  app.view.on("change", () => {
    app.library.keep(app.sketch).view = app.view.state;
    clearTimeout(timer);
    timer = window.setTimeout(save, SETTLE_MS);
  });
  const leave = () => {
    app.surface.pointers.finish();
    save();
    app.library.flush();
  };
  // A phone may kill a hidden tab without another word.
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  addEventListener("pagehide", leave);
}

/** @param {App} app */
function followOtherTabs(app) {
  let timer = 0;
  const catchUp = () => {
    const { sketch } = app;
    if (document.hidden) return;
    attempt(() => app.showStored(sketch.id, { view: app.view.state, unless: () => app.sketch !== sketch }));
  };
  app.library.on("elsewhere", (id) => {
    if (id !== app.sketch.id) return;
    clearTimeout(timer);
    timer = window.setTimeout(catchUp, SETTLE_MS);
  });
  document.addEventListener("visibilitychange", catchUp);
}

/** A blank page takes the screen's newly measured size; ink keeps the size it was drawn at. @param {App} app */
function followCalibration(app) {
  settings.on("change", (key) => {
    if (key !== "unitsPerMm") return;
    const { sketch } = app;
    if (!sketch.size && !sketch.canUndo && !sketch.canRedo)
      sketch.details = { ...sketch.details, units_per_mm: screenUnitsPerMm() };
    app.show(sketch, app.view.state);
  });
}

/** @param {App} app */
function warnWhenFull(app) {
  app.surface.on("drawn", () => {
    if (app.sketch.size < MAX_STROKES) return;
    const limit = MAX_STROKES.toLocaleString("en");
    notice("full", `This sketch is full. With more than ${limit} strokes, its file cannot be opened again.`, [
      { label: "New sketch", run: () => app.startSketch() },
    ]);
  });
  app.on("sketch", () => clearNotice("full"));
}
