/** Where a participant draws: a practice page, then each prompt. The ink is plain and the zoom is fixed. */
/** @import {Prompt} from "./prompts.js" */
/** @import {Route, Screen} from "./routes.js" */
/** @import {Study} from "./store.js" */
import { Surface } from "../canvas/surface.js";
import { Sketch } from "../ink/sketch.js";
import { isCalibrated } from "../research/calibration.js";
import { screenUnitsPerMm } from "../storage/settings.js";
import { button, h } from "../ui/dom.js";
import { moveTo, researcherButton, thanksScreen, welcomeScreen } from "./greetings.js";
import { exampleOf, heading, paper } from "./parts.js";
import { getAll, PRACTICE, putSketch } from "./store.js";

/** @type {Prompt} */
const PRACTICE_PROMPT = {
  diagram: "",
  title: "Practice",
  instruction: "Write and draw anything, until the pen feels natural. This page is not kept.",
};

/** @param {Study} study @param {Route} route @returns {Promise<Screen>} */
export async function participantScreen(study, { writer = "" }) {
  const [person] = await getAll("participants", [study.id, writer]);
  if (!person) return welcomeScreen(study);
  const { step } = person;
  const count = study.prompts.length;
  if (step >= count) return thanksScreen(study, writer);

  const practising = step === PRACTICE;
  const prompt = practising ? PRACTICE_PROMPT : study.prompts[step];
  const sketch = practising ? new Sketch(blankPage()) : await keptSketch(study, writer, prompt);
  const place = h("p", { class: "muted" }, practising ? study.title : `${step + 1} of ${count}`);
  const words = h("div", { class: "prompt-words" }, place, heading(prompt.title), h("p", null, prompt.instruction));
  const host = paper("Drawing surface");
  return {
    title: prompt.title,
    content: [
      h("progress", { max: count, value: Math.max(step, 0), "aria-label": "Drawings done" }),
      h("div", { class: "prompt" }, words, exampleOf(prompt), researcherButton(study)),
      host,
      controls(sketch, step, count, (by) => moveTo(study, writer, step + by)),
    ],
    mount(leaving) {
      const surface = new Surface(host, { fixedView: true });
      surface.setLook({ plain: true });
      surface.show(sketch);
      leaving.addEventListener("abort", () => {
        surface.pointers.finish();
        surface.destroy();
      });
    },
  };
}

/** @param {Sketch} sketch @param {number} step @param {number} count @param {(by: number) => void} move */
function controls(sketch, step, count, move) {
  const clear = () => sketch.remove(sketch.strokes.map(({ id }) => id));
  const onward = step === PRACTICE ? "Begin" : step === count - 1 ? "Finish" : "Next";
  const back = button({ label: "Back", icon: "left", onClick: () => move(-1) });
  const undo = button({ label: "Undo", icon: "undo", onClick: () => sketch.undo() });
  const again = button({ label: "Start again", icon: "trash", onClick: clear });
  const skip = button({ label: "Skip", onClick: () => move(1) });
  const next = button({ label: onward, kind: "primary", onClick: () => move(1) });

  function update() {
    back.disabled = step === PRACTICE;
    undo.disabled = !sketch.canUndo;
    again.disabled = !sketch.size;
    // A double tap on Next must not skip a prompt.
    next.disabled = step !== PRACTICE && !sketch.size;
    // Skip keeps its place, so that no button moves under the hand.
    skip.style.visibility = next.disabled ? "" : "hidden";
    document.body.dataset.strokes = String(sketch.size);
  }

  sketch.on("change", update);
  update();
  const [middle, right] = [h("div", { class: "row" }, undo, again), h("div", { class: "row" }, skip, next)];
  return h("div", { class: "foot-bar" }, back, middle, right);
}

function blankPage() {
  return { strokes: [], units_per_mm: screenUnitsPerMm() };
}

/**
 * The participant's answer to a prompt so far, stored again after every change.
 * @param {Study} study @param {string} writer @param {Prompt} prompt
 */
async function keptSketch(study, writer, { diagram, instruction }) {
  const [stored] = await getAll("sketches", [study.id, writer, diagram]);
  const meta = {
    id: `${writer}/${diagram}`,
    writer,
    diagram,
    study: study.id,
    instruction,
    calibrated: isCalibrated(),
  };
  const start = stored?.strokes.length ? stored : { ...blankPage(), meta };
  const sketch = new Sketch(start);
  sketch.on("change", () => {
    putSketch(study.id, { ...sketch.toPage(), meta: { ...start.meta, drawn: new Date().toISOString() } });
  });
  return sketch;
}
