import { withProgress } from "./progress.js";

/** Python would refuse it too, but only after the page had run out of memory copying it there. */
const MAX_FILE_MB = 128;

/** @param {import("../engine/engine.js").Engine} engine @param {File} file @returns {Promise<{pages: import("../ink/types.js").Page[], notes: string[]}>} */
export async function readPages(engine, file) {
  const { name, size } = file;
  if (size > MAX_FILE_MB * 2 ** 20) throw new Error(`${name}: the page opens files of at most ${MAX_FILE_MB} MB`);
  if (engine.state === "failed") throw new Error(`${name}: files are read by Python, which is not running`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return withProgress(`Opening ${name}`, (task) => engine.call("files.open_file", { name }, { ...task, bytes }));
}
