/** Cut, copy, paste and clear. */

/** @import {App} from "../app.js" */
/** @import {Page} from "../ink/types.js" */
import { boundsOf, boxAround, centreOf, contains, grow } from "../ink/geometry.js";
import { renumberSymbols } from "../ink/symbols.js";
import { moved } from "../ink/transform.js";
import { CSS_UNITS_PER_MM, FORMAT, MAX_STROKES } from "../ink/types.js";
import { lasso } from "../tools/lasso.js";
import { attempt, byId } from "../ui/dom.js";
import { isForControl } from "../ui/keys.js";
import { toast } from "../ui/messages.js";
import { readPages } from "../ui/reading.js";
import { commandButton } from "./command-button.js";
import { openFiles } from "./opening.js";

/** In pixels: a copy lands far enough from its original to be seen as one. */
const PASTE_OFFSET = 24;

/** @param {App} app */
export function install(app) {
  /** Plain http has no system clipboard to write to, so the page keeps its own. */
  let clipboard = "";
  /** Until a copy has reached the system's clipboard, any ink there is older than it. */
  let systemIsCurrent = true;
  let pastes = 0;
  const hasSelection = () => app.selection.size > 0;
  const hasInk = () => app.sketch.size > 0;
  const selected = () => app.sketch.toPage(app.sketch.find(app.selection));

  const remove = () => app.sketch.remove(app.selection);
  const copy = () => {
    const { units_per_mm, strokes, symbols } = selected();
    clipboard = JSON.stringify({ ...FORMAT, units_per_mm, strokes, symbols: symbolsOf(app, symbols) });
    pastes = 0;
    pasteButton.disabled = false;
    systemIsCurrent = false;
    navigator.clipboard?.writeText(clipboard).then(
      () => {
        systemIsCurrent = true;
      },
      () => {},
    );
  };
  const cut = () => {
    copy();
    remove();
  };
  const pasteOwn = () => paste(app, JSON.parse(clipboard), ++pastes);
  const duplicate = () => paste(app, { ...selected(), symbols: symbolsOf(app, app.sketch.symbols) }, 1);
  const selectAll = () => {
    app.setTool(lasso);
    app.select(app.sketch.strokes.map(({ id }) => id));
  };
  const clear = () => {
    const { sketch } = app;
    sketch.remove(sketch.strokes.map(({ id }) => id));
    const dismiss = toast("The page is clear.", { action: { label: "Bring it back", run: () => sketch.undo() } });
    // After any other edit, undo would mean something else.
    sketch.on("change", dismiss);
  };

  const onSelection = [
    { label: "Cut", icon: "cut", keys: "mod+x", run: cut },
    { label: "Copy", icon: "copy", keys: "mod+c", run: copy },
    { label: "Delete", icon: "trash", keys: "delete backspace", run: remove },
  ].map((command) => commandButton(app.addCommand({ ...command, enabled: hasSelection })));
  byId("selection").append(...onSelection);

  const pasteButton = commandButton(
    app.addCommand({
      label: "Paste",
      icon: "paste",
      keys: "mod+v",
      native: true,
      menu: "edit",
      enabled: () => !!clipboard,
      run: pasteOwn,
    }),
    { iconOnly: false },
  );
  pasteButton.disabled = true;
  const all = app.addCommand({
    label: "Select all",
    icon: "lasso",
    keys: "mod+a",
    menu: "edit",
    enabled: hasInk,
    run: selectAll,
  });
  byId("lasso-bar").append(commandButton(all, { iconOnly: false }), pasteButton);
  app.addCommand({ label: "Duplicate", keys: "mod+d", enabled: hasSelection, run: duplicate });
  app.addCommand({ label: "Clear the page", icon: "trash", menu: "edit", enabled: hasInk, run: clear });

  addEventListener("paste", (event) => {
    if (isForControl(event)) return;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    attempt(async () => {
      const foreignInk = systemIsCurrent && text !== clipboard && /^\s*\{\s*"format":\s*"strokewise"/.test(text);
      if (foreignInk) paste(app, (await readPages(app.engine, new File([text], "clipboard.json"))).pages[0], 1);
      else if (clipboard) pasteOwn();
      else await openFiles(app, files);
    });
  });
}

/** The symbols that are wholly selected, without their links to any that are not. @param {App} app @param {Page["symbols"]} symbols */
function symbolsOf({ selection }, symbols = []) {
  const whole = symbols.filter(({ strokes }) => strokes.every((id) => selection.has(id)));
  return renumberSymbols(whole, (id) => (selection.has(id) ? id : undefined));
}

/** Beside the original if that is in sight, else in the middle of the view. @param {App} app @param {Page} page @param {number} nth */
function paste(app, page, nth) {
  const { sketch, view } = app;
  if (sketch.size + page.strokes.length > MAX_STROKES) {
    throw new Error(`A sketch holds at most ${MAX_STROKES.toLocaleString("en")} strokes. Paste into a new one.`);
  }
  const scale = sketch.unitsPerMm / (page.units_per_mm ?? CSS_UNITS_PER_MM);
  const bounds = boundsOf(page.strokes);
  if (!bounds) return;
  const offset = (nth * PASTE_OFFSET) / view.scale;
  const [from, to] = [centreOf(bounds), centreOf(view.uncovered())];
  const inSight = scale === 1 && contains(grow(view.visible(), -offset), boxAround([from]));
  const by = inSight
    ? { x: offset, y: offset }
    : { x: to.x - from.x * scale + offset, y: to.y - from.y * scale + offset };
  const ids = sketch.paste({ ...page, strokes: page.strokes.map((stroke) => moved(stroke, by, scale)) });
  app.setTool(lasso);
  app.select(ids);
}
