import { attempt } from "../ui/dom.js";
import { isForControl, matchesKeys } from "../ui/keys.js";

/** @param {import("../app.js").App} app */
export function install(app) {
  const { surface } = app;
  const setPanning = (/** @type {boolean} */ panning) => {
    surface.panning = panning;
    surface.host.classList.toggle("panning", panning);
  };

  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isForControl(event)) return;
    if (event.key === "Escape") return backOut(app);
    const inPanel = event.target instanceof Node && app.panel.element.contains(event.target);
    if (inPanel && (event.key === " " || event.key.startsWith("Arrow"))) return;
    if (event.key === " " && event.target === document.body) return setPanning(true);
    const command = app.commands.find(({ keys, native }) => keys && !native && matchesKeys(keys, event));
    if (!command || command.enabled?.() === false) return;
    event.preventDefault();
    attempt(command.run);
  });
  addEventListener("keyup", ({ key }) => key === " " && setPanning(false));
  addEventListener("blur", () => setPanning(false));

  // Space would otherwise press whichever button was clicked last.
  surface.host.addEventListener("pointerdown", () => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

/** @param {import("../app.js").App} app */
function backOut(app) {
  if (app.surface.drawing) app.surface.pointers.cancel();
  else if (app.selection.size) app.select([]);
  else if (app.panel.isOpen) app.panel.close();
  else app.setTool();
}
