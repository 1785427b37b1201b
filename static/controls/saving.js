/** @import {App} from "../app.js" */
/** @import {Sketch} from "../ink/sketch.js" */
import { download, fileName } from "../ui/files.js";
import { withProgress } from "../ui/progress.js";

/** @param {App} app */
export function install(app) {
  const enabled = () => app.sketch.size > 0;
  /** @param {string} extension */
  const saveByPython = async (extension) => {
    const name = fileName(app.sketch.title, extension);
    const pages = [app.sketch.toPage()];
    download(
      await withProgress(`Saving ${name}`, (task) => app.engine.call("files.save_file", { pages, name }, task)),
      name,
    );
  };
  const savePng = async () => download(await app.png(), fileName(app.sketch.title, "png"));

  app.addCommand({
    label: "Labelled ink (JSON)",
    icon: "download",
    keys: "mod+s",
    menu: "save",
    run: () => saveJson(app.sketch),
  });
  app.addCommand({ label: "InkML", icon: "download", menu: "save", enabled, run: () => saveByPython("inkml") });
  app.addCommand({ label: "SVG, in layers", icon: "image", menu: "save", enabled, run: () => saveByPython("svg") });
  app.addCommand({ label: "PNG", icon: "image", menu: "save", enabled, run: savePng });
}

/** Needs no Python. @param {Sketch} sketch */
export function saveJson(sketch) {
  const json = new Blob([`${JSON.stringify(sketch.toPage())}\n`], { type: "application/json" });
  download(json, fileName(sketch.title, "json"));
}
