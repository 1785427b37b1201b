/** Share links, replay and the examples. What is heavy loads on first use. */
/** @import {App} from "../app.js" */
import { button } from "../ui/dom.js";
import { offerExamples, showExamples } from "./examples.js";
import { followLinks } from "./receive.js";

/** @param {App} app */
export function install(app) {
  const share = async () => (await import("./dialog.js")).shareSketch(app);
  const replay = async () => (await import("./replay.js")).replay(app);
  const hasInk = () => app.sketch.size > 0;
  app.slots.actions.append(button({ label: "Share", icon: "share", keys: "s", onClick: share }));
  app.addCommand({ label: "Share", keys: "s", run: share });
  app.addCommand({ label: "Replay", icon: "play", menu: "view", run: replay, enabled: hasInk });
  app.addCommand({ label: "Examples", icon: "sketches", menu: "more", run: () => showExamples(app) });
  followLinks(app, replay);
  offerExamples(app);
}
