/** The researcher's view of one study. It shows counts and no ink, since a participant may be looking on. */
/** @import {Screen} from "./routes.js" */
/** @import {Collected, Participant, Study} from "./store.js" */
import { keepOffline } from "../engine/offline.js";
import { calibrationRow } from "../research/calibration.js";
import { button, h, plural } from "../ui/dom.js";
import { deletePerson, deleteStudy, exportSet, handOver, mergeFiles, resume, setPin, share } from "./managing.js";
import { topBar } from "./parts.js";
import { go } from "./routes.js";
import { byWriter, countSketches, isLabelled, saveSet, sketchesOf } from "./sets.js";
import { getAll } from "./store.js";

const ABOUT = {
  people: "Hand over this device, or open the study's link on another.",
  labels: "Correcting the default divider's guesses is quicker; labelling blind keeps the labels free of its opinion.",
  files: "Export on each device, and merge the files on one. Export often, since a browser may clear its storage.",
  pin: "A PIN is needed to leave the participants' screens.",
  noPin: "A PIN keeps participants from leaving their own screens.",
};

/** @param {Study} study @returns {Promise<Screen>} */
export async function rosterScreen(study) {
  // Only here, so that a participant who just follows a link does not download the whole site.
  keepOffline();
  const people = (await getAll("participants", [study.id])).sort((a, b) => byWriter(a.writer, b.writer));
  const pages = await sketchesOf(study);

  /** @param {string} label @param {(study: Study) => unknown} run @param {string} [icon] */
  const action = (label, run, icon) => button({ label, icon, kind: "outline", onClick: () => run(study) });
  const back = button({ label: "All studies", icon: "left", iconOnly: true, onClick: () => go({}) });
  const add = button({ label: "New participant", icon: "plus", kind: "primary", onClick: () => handOver(study) });
  const guessed = action("Label from guesses", ({ id }) => go({ screen: "label", study: id, mode: "guesses" }));
  const blind = action("Label blind", ({ id }) => go({ screen: "label", study: id, mode: "blind" }));
  const save = action("Export the set", exportSet, "download");
  guessed.disabled = blind.disabled = save.disabled = !pages.length;

  const asked = `Each is asked for ${plural(study.prompts.length, "drawing")}.`;
  const labelled = `${pages.filter(isLabelled).length} of ${countSketches(pages.length)} fully labelled.`;
  const parts = [
    section("Participants", `${asked} ${ABOUT.people}`, add, action("Share the study", share, "link")),
    people.length > 0 && peopleTable(study, people, pages),
    section("Labels", `${labelled} ${ABOUT.labels}`, guessed, blind),
    section("Files", ABOUT.files, save, action("Merge files…", mergeFiles, "upload")),
    section(
      "This device",
      study.pin ? ABOUT.pin : ABOUT.noPin,
      action(study.pin ? "Change the PIN" : "Set a PIN", setPin),
    ),
    calibrationRow(),
    h("div", { class: "row" }, action("Delete the study", deleteStudy, "trash")),
  ];
  return { title: study.title, content: [topBar(back, study.title), h("div", { class: "column" }, parts)] };
}

/** @param {string} title @param {string} text @param {...HTMLElement} buttons */
function section(title, text, ...buttons) {
  const parts = [h("h2", null, title), h("p", { class: "muted" }, text), h("div", { class: "row" }, buttons)];
  return h("section", { class: "stack" }, parts);
}

/** @param {Study} study @param {Participant[]} people @param {Collected[]} pages */
function peopleTable(study, people, pages) {
  const rows = people.map((person) => {
    const { writer } = person;
    const own = pages.filter(({ meta }) => meta.writer === writer);
    /** @param {string} verb @param {string} icon @param {() => unknown} onClick */
    const action = (verb, icon, onClick) => button({ label: `${verb} ${writer}`, icon, iconOnly: true, onClick });
    const actions = [
      action("Resume", "play", () => resume(study, person)),
      action("Export", "download", () => saveSet(study, writer)),
      action("Delete", "trash", () => deletePerson(study, writer)),
    ];
    const values = [`${own.length} of ${study.prompts.length}`, own.filter(isLabelled).length, actions];
    const cells = values.map((value) => h("td", null, value));
    return h("tr", null, h("th", { scope: "row" }, writer), cells);
  });
  const names = ["Participant", "Drawn", "Labelled", h("span", { class: "visually-hidden" }, "Actions")];
  const head = names.map((name) => h("th", { scope: "col" }, name));
  return h("table", { class: "roster" }, h("thead", null, h("tr", null, head)), h("tbody", null, rows));
}
