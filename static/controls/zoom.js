/** Getting around the page, and how it looks. */
import { moveSelection } from "../tools/lasso.js";
import { button, byId, setText } from "../ui/dom.js";
import { isDark, setDark } from "../ui/theme.js";
import { commandButton } from "./command-button.js";

const ZOOM_STEP = 1.25;
/** In pixels: the space left between fitted ink and the controls, and how far an arrow key goes. */
const FIT_GAP = 20;
const PAN_STEP = 80;
const NUDGE_STEP = 4;
/** Room for the legend, which appears only once there is ink. */
const LEGEND_ROOM = 68;
const ARROWS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

/** @param {import("../app.js").App} app */
export function install(app) {
  const { view } = app;
  view.covered = () => covered(app);
  const fit = app.addCommand({
    label: "Fit to content",
    icon: "fit",
    keys: "f",
    menu: "view",
    run: () => view.fit(app.sketch.bounds()),
  });
  const reset = app.addCommand({
    label: "Life size",
    icon: "search",
    keys: "0",
    menu: "view",
    run: () => view.zoomBy(1 / view.state.zoom),
  });
  const zoomIn = app.addCommand({ label: "Zoom in", icon: "plus", keys: "plus =", run: () => view.zoomBy(ZOOM_STEP) });
  const zoomOut = app.addCommand({
    label: "Zoom out",
    icon: "minus",
    keys: "-",
    run: () => view.zoomBy(1 / ZOOM_STEP),
  });
  app.addCommand({ label: "Dark", icon: "theme", menu: "view", checked: isDark, run: () => setDark(!isDark()) });

  for (const [name, [x, y]] of Object.entries(ARROWS)) {
    const nudge = () =>
      moveSelection(app.surface, { x: (x * NUDGE_STEP) / view.scale, y: (y * NUDGE_STEP) / view.scale });
    const run = () => (app.selection.size ? nudge() : view.panBy(-x * PAN_STEP, -y * PAN_STEP));
    app.addCommand({ label: `Move ${name}`, keys: `arrow${name}`, run });
  }

  const percent = commandButton(reset, { icon: undefined, iconOnly: false });
  percent.classList.add("percent");
  byId("zoom").append(commandButton(zoomOut), percent, commandButton(zoomIn), commandButton(fit));
  const back = button({ label: "Back to the ink", icon: "fit", onClick: fit.run });
  const lost = byId("lost");
  lost.append(back);

  const update = () => {
    setText(percent.children[0], `${Math.round(view.state.zoom * 100)}%`);
    lost.hidden = !app.sketch.size || app.sketch.anyWithin(view.visible());
  };
  view.on("change", update);
  app.on("change", update);
}

/** @param {import("../app.js").App} app */
function covered({ panel, view }) {
  const top = byId("top").getBoundingClientRect().bottom;
  const toolbar = byId("toolbar").getBoundingClientRect();
  const bars = byId("bars").offsetHeight + byId("selection").offsetHeight;
  let bottom = (toolbar.top > top ? view.height - toolbar.top : 0) + LEGEND_ROOM + bars;
  let right = 0;
  if (panel.isOpen) {
    const sheet = panel.element.getBoundingClientRect();
    if (sheet.left > FIT_GAP) right = view.width - sheet.left;
    else bottom = view.height - sheet.top;
  }
  return { top: top + FIT_GAP, right: right + FIT_GAP, bottom: bottom + FIT_GAP, left: FIT_GAP };
}
