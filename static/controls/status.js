/** Says how Python's start is going, and what to do if it fails. */
import { byId, h, setText } from "../ui/dom.js";
import { clearNotice, notice } from "../ui/messages.js";
import { saveJson } from "./saving.js";

/** @param {import("../app.js").App} app */
export function install(app) {
  const { engine } = app;
  const progress = h("progress", { "aria-label": "Progress" });
  const status = byId("status");
  const text = h("span");
  status.append(progress, text);
  const showProgress = () => {
    const loading = engine.state === "loading";
    status.hidden = !loading && (engine.state === "failed" || engine.progress === 1);
    progress.value = engine.progress;
    setText(text, loading ? "Starting Python. You can draw already." : "Dividing the page");
    status.classList.toggle("working", !loading);
  };

  const update = () => {
    document.body.dataset.engine = engine.state;
    showProgress();
    if (engine.state !== "failed") return clearNotice("engine");
    const reason = engine.error.replace(/\.$/, "");
    notice("engine", `${reason}.\nYou can still draw and save, but new ink has no colour.`, [
      { label: "Retry", run: () => engine.retry() },
      { label: "Save ink", run: () => saveJson(app.sketch) },
    ]);
  };
  engine.addEventListener("state", update);
  engine.addEventListener("progress", showProgress);
  update();
}
