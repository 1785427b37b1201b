/** The tools, undo and redo. */
import { fingersDraw, setFingersDraw } from "../canvas/palm.js";
import { correct } from "../tools/correct.js";
import { eraser } from "../tools/eraser.js";
import { lasso } from "../tools/lasso.js";
import { pan } from "../tools/pan.js";
import { pen } from "../tools/pen.js";
import { byId, h, setPressed } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { commandButton } from "./command-button.js";

/** @param {import("../app.js").App} app */
export function install(app) {
  const tools = [pen, eraser, lasso, correct, pan].map((tool) => {
    const { label = tool.id, icon, keys } = tool;
    const element = commandButton(app.addCommand({ label, icon, keys, run: () => app.setTool(tool) }));
    app.on("tool", (chosen) => setPressed(element, chosen === tool));
    return element;
  });
  app.on("tool", (tool) => {
    document.body.dataset.tool = tool.id;
    app.surface.canvas.style.cursor = tool.cursor ?? "";
    byId("hint").textContent = tool.hint ?? "";
    if (![lasso, correct, pan].includes(tool)) app.select([]);
  });
  app.setTool(pen);
  app.surface.on("down", () => document.body.classList.toggle("inking", !app.sketch.size));
  app.surface.on("up", () => document.body.classList.remove("inking"));

  const undo = commandButton(
    app.addCommand({ label: "Undo", icon: "undo", keys: "mod+z", run: () => app.sketch.undo() }),
  );
  const redo = commandButton(
    app.addCommand({ label: "Redo", icon: "redo", keys: "mod+shift+z mod+y", run: () => app.sketch.redo() }),
  );
  const update = () => {
    undo.disabled = !app.sketch.canUndo;
    redo.disabled = !app.sketch.canRedo;
  };
  app.on("sketch", update);
  app.on("change", update);
  byId("toolbar").append(...tools, h("span", { class: "rule" }), undo, redo);

  app.addCommand({
    label: "Draw with a finger",
    icon: "hand",
    menu: "more",
    checked: fingersDraw,
    run: () => setFingersDraw(!fingersDraw()),
  });
  explainPanningFinger(app);
}

/** Someone who comes back without their pen would otherwise find a page that takes no ink. @param {import("../app.js").App} app */
function explainPanningFinger(app) {
  app.surface.canvas.addEventListener(
    "pointerup",
    ({ pointerType }) => {
      if (pointerType !== "touch" || fingersDraw()) return;
      const action = { label: "Draw with a finger", run: () => setFingersDraw(true) };
      toast("A pen has been used here, so fingers pan and zoom.", { action });
    },
    { once: true },
  );
}
