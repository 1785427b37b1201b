/** What collect mode asks of Python. It starts on first use, so a participant's device never loads it. */
/** @import {Engine} from "../engine/engine.js" */
/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Page} from "../ink/types.js" */
import { readPages } from "../ui/reading.js";

/** @type {Promise<Engine> | undefined} */
let started;

async function python() {
  started ??= import("../engine/engine.js").then(({ Engine }) => new Engine());
  const engine = await started;
  engine.retry();
  return engine;
}

/** Every page of the files, checked. @param {File[]} files @returns {Promise<Page[]>} */
export async function pagesIn(files) {
  const engine = await python();
  const pages = [];
  for (const file of files) pages.push(...(await readPages(engine, file)).pages);
  return pages;
}

/** Gives the sketch the default divider's guesses. @param {Sketch} sketch @param {AbortSignal} signal */
export async function guess(sketch, signal) {
  const page = sketch.toPage();
  sketch.setGuesses(await (await python()).call("research.guess", { page }, { signal }));
}
