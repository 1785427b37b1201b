/** The model files that have been opened in this browser, as text by title. */
/** @import {App} from "../app.js" */
import { connector } from "../storage/connection.js";
import { pickFiles } from "../ui/files.js";
import { toast } from "../ui/messages.js";

/** The largest model that `train` writes is about a megabyte. */
const MAX_MEGABYTES = 16;

const database = connector("strokewise-models", (fresh) => fresh.createObjectStore("models"));

/** @type {Map<string, string>} */
export const models = new Map();

/** Where storage is blocked there are none, and the page has said so. */
export async function loadModels() {
  const stored = await database().catch(() => undefined);
  for (const title of (await stored?.getAllKeys("models")) ?? []) {
    if (!models.has(String(title))) models.set(String(title), await stored?.get("models", title));
  }
}

/** Asks for a file, and remembers it once Python has accepted it. @param {App} app */
export async function openModel(app) {
  const [file] = await pickFiles();
  if (!file) return undefined;
  const title = file.name;
  if (file.size > MAX_MEGABYTES * 2 ** 20)
    throw new Error(`${title}: not a Strokewise model: it is larger than ${MAX_MEGABYTES} MB`);
  const model = await file.text();
  await app.engine.call("research.check_model", { model, title });
  models.set(title, model);
  await database()
    .then((stored) => stored.put("models", model, title))
    .catch(() => toast("Storage is full or blocked, so this model is kept only for this visit."));
  return { model, title };
}

/** @param {string} title */
export async function forgetModel(title) {
  models.delete(title);
  await (await database().catch(() => undefined))?.delete("models", title);
}
