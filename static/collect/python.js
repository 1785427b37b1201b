/** What collect mode asks of Python. It starts on first use, so it never runs on a participant's account. */
/** @import {Engine} from "../engine/engine.js" */
/** @import {Sketch} from "../ink/sketch.js" */
/** @import {Page} from "../ink/types.js" */
import { toast } from "../ui/messages.js";

/** @type {Promise<Engine> | undefined} */
let started;

async function python() {
  started ??= import("../engine/engine.js").then(({ Engine }) => new Engine());
  const engine = await started;
  engine.retry();
  return engine;
}

/** Every page of the files, checked. @param {File[]} files @returns {Promise<Page[]>} */
export async function readPages(files) {
  const engine = await python();
  const pages = [];
  for (const file of files) {
    toast(`Reading ${file.name}…`);
    pages.push(
      ...(await engine.call("files.open_file", { name: file.name }, { bytes: await file.arrayBuffer() })).pages,
    );
  }
  return pages;
}

/** Gives the sketch the default divider's guesses. @param {Sketch} sketch @param {AbortSignal} signal */
export async function guess(sketch, signal) {
  const page = sketch.toPage();
  sketch.setGuesses(await (await python()).call("research.guess", { page }, { signal }));
}
