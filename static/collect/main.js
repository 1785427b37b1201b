/** Collect mode. It is a page of its own, so that participants meet neither the sketch library nor any guess. */
/** @import {Route, Screen} from "./routes.js" */
import { attempt, byId, h } from "../ui/dom.js";
import { clearNotice, messageOf, notice } from "../ui/messages.js";
import "../ui/theme.js";
import { welcomeScreen } from "./greetings.js";
import { labelScreen } from "./labelling.js";
import { isStudyLink, studyFromLink } from "./link.js";
import { participantScreen } from "./participant.js";
import { greeting } from "./parts.js";
import { rosterScreen } from "./roster.js";
import { currentRoute, go } from "./routes.js";
import { saveSet } from "./sets.js";
import { getAll, hasUnsaved, put, retryFailed, storeEvents } from "./store.js";
import { studiesScreen } from "./studies.js";

/** @type {Record<string, (study: import("./store.js").Study, route: Route) => Screen | Promise<Screen>>} */
const SCREENS = { roster: rosterScreen, welcome: welcomeScreen, draw: participantScreen, label: labelScreen };

let shown = new AbortController();
let latest = 0;

async function render() {
  const turn = ++latest;
  // What is on screen is out of date, and a second tap on Next must not reach it.
  byId("screen").inert = true;
  const screen = await screenInAddress().catch(problemScreen);
  if (turn !== latest || !screen) return;
  shown.abort();
  shown = new AbortController();
  document.title = `${screen.title} · Strokewise`;
  byId("screen").replaceChildren(h("div", { class: "screen" }, screen.content));
  byId("screen").inert = false;
  screen.mount?.(shown.signal);
  // Tells a screen reader that the screen has changed.
  document.querySelector("h1")?.focus();
}

/** @returns {Promise<Screen | void>} nothing if the address has moved on */
async function screenInAddress() {
  if (isStudyLink(location.hash)) return join(await studyFromLink(location.hash));
  const route = currentRoute();
  if (!route.study || !route.screen || !Object.hasOwn(SCREENS, route.screen)) return studiesScreen();
  const [study] = await getAll("studies", [route.study]);
  if (!study) throw new Error("This study is not on this device. Open the link from its “Share the study” button.");
  return SCREENS[route.screen](study, route);
}

/** A study that is here already stays as it is: its sketches answer those prompts. @param {import("./store.js").Study} study */
async function join(study) {
  const [known] = await getAll("studies", [study.id]);
  if (!known) await put("studies", [study.id], study);
  go({ screen: "welcome", study: study.id });
}

/** @param {unknown} error @returns {Screen} */
function problemScreen(error) {
  const home = h("a", { class: "button outline", href: "collect.html" }, "All studies");
  return greeting("This cannot be opened", [h("p", null, messageOf(error))], [home]);
}

/** A participant saves only their own. */
async function saveWhatIsInHand() {
  const { screen, study: id = "", writer } = currentRoute();
  const [study] = await getAll("studies", [id]);
  if (!study || screen === "welcome") throw new Error("There are no sketches to save yet.");
  await saveSet(study, ...(screen === "draw" && writer ? [writer] : []));
}

storeEvents.on("failed", () => {
  const text = "This browser's storage is full or blocked, so new work lasts only until this page closes.";
  notice("storage", text, [{ label: "Save a file", run: saveWhatIsInHand }]);
});
// Otherwise this tab's next save would write its older copy over the other's work.
storeEvents.on("elsewhere", (id) => id === currentRoute().study && attempt(render));
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
addEventListener("hashchange", () => {
  retryFailed().then(() => hasUnsaved() || clearNotice("storage"));
  attempt(render);
});
attempt(render);
