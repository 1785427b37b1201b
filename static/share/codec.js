/**
 * A sketch as a link's fragment, and back. Needs neither Python nor a page.
 * The bytes are the length of the details' JSON, that JSON, and the strokes' integers.
 */
/** @import {Page} from "../ink/types.js" */
/** @import {Details} from "./details.js" */
import { CSS_UNITS_PER_MM, FORMAT } from "../ink/types.js";
import { isScale, pickDetails } from "./details.js";
import { damaged, pack, unpack } from "./fragment.js";
import { IntegerReader, packIntegers } from "./integers.js";
import { decodeStrokes, encodeStrokes } from "./stroke-codec.js";

/** @typedef {{page: Page} & Partial<Pick<Details, "view" | "look" | "divider">>} Shared */

/** @param {Shared} shared @returns {Promise<string>} */
export async function encodeSketch({ page, ...setting }) {
  const { grid, integers } = encodeStrokes(page.strokes, page.units_per_mm ?? CSS_UNITS_PER_MM);
  const details = pickDetails({ ...page, ...setting }, new Set(page.strokes.map(({ id }) => id)));
  const json = new TextEncoder().encode(JSON.stringify({ ...details, grid }));
  const bytes = new Blob([packIntegers([json.length]), json, packIntegers(integers)]);
  return pack("ink", new Uint8Array(await bytes.arrayBuffer()));
}

/** Gives a valid page or throws a LinkError, whatever the fragment holds. @param {string} fragment @returns {Promise<Shared>} */
export async function decodeSketch(fragment) {
  const reader = new IntegerReader(await unpack(fragment));
  const [length] = reader.take(1);
  const json = parse(reader.rest().subarray(0, length));
  if (!isScale(json?.grid)) throw damaged();
  const strokes = decodeStrokes(new IntegerReader(reader.rest().subarray(length)), json.grid);
  const { view, look, divider, ...details } = pickDetails(json, new Set(strokes.map(({ id }) => id)));
  return { page: { ...FORMAT, ...details, strokes }, view, look, divider };
}

/** @param {Uint8Array} bytes */
function parse(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw damaged();
  }
}
