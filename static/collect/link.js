/** A study as a link: its name and prompts, and never anyone's ink. */
/** @import {Study} from "./store.js" */
import { linkTo } from "../share/address.js";
import { damaged, isLink, pack, unpack } from "../share/fragment.js";
import { checkStudy } from "./prompts.js";

const NAME = "study";

/** @param {string} fragment */
export function isStudyLink(fragment) {
  return isLink(NAME, fragment);
}

/** @param {Study} study */
export async function studyLink({ id, title, prompts }) {
  const rows = prompts.map(({ diagram, title, instruction }) => [diagram, title, instruction]);
  return linkTo(await pack(NAME, new TextEncoder().encode(JSON.stringify([id, title, rows]))), "collect.html");
}

/** @param {string} fragment @returns {Promise<Study>} */
export async function studyFromLink(fragment) {
  const bytes = await unpack(fragment);
  try {
    /** @type {[string, string, string[][]]} */
    const [id, title, rows] = JSON.parse(new TextDecoder().decode(bytes));
    const prompts = rows.map(([diagram, title, instruction]) => ({ diagram, title, instruction }));
    const study = { id, title, prompts };
    checkStudy(study);
    if (typeof id === "string" && /^\w{1,32}$/.test(id)) return study;
  } catch {
    // Whatever is wrong inside a link, the remedy is the same.
  }
  throw damaged();
}
