/**
 * Bytes in a URL's fragment, which browsers never send to a server: `#<name>=<version>.<length>.<data>z`.
 * The data is zlib, whose checksum shows damage, in base64url. Its length shows a link that was cut.
 * The last letter is there because chat apps leave a final "-" or "_" out of a link.
 */

const VERSION = 1;
/** Chromium and Firefox both open addresses this long. */
const MAX_LENGTH = 500_000;
/** Ink shrinks to about two thirds, so only a bomb comes near this. */
const MAX_UNPACKED_BYTES = 4 * 2 ** 20;
/** What mail programs put into a long line. */
const LINE_BREAKS = /\s|%20|%0A|%0D/gi;

export class LinkError extends Error {}

export function damaged() {
  return new LinkError("This link is damaged: some of its characters have changed. Ask for it again, or for a file.");
}

export function tooLarge() {
  return new LinkError("This is too large for a link. Send it as a file instead.");
}

/** Whether the fragment is a link of this kind, whole or not. @param {string} name @param {string} fragment */
export function isLink(name, fragment) {
  return fragment.split("=")[0] === `#${name}`;
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes @returns {Promise<string>} with its "#" */
export async function pack(name, bytes) {
  const zipped = await through(new CompressionStream("deflate"), bytes);
  const base64 = btoa(Array.from(zipped, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (bytes.length > MAX_UNPACKED_BYTES || data.length > MAX_LENGTH) throw tooLarge();
  return `#${name}=${VERSION}.${data.length}.${data}z`;
}

/** Throws a LinkError that says what is wrong. @param {string} fragment */
export async function unpack(fragment) {
  const parts = fragment.replace(LINE_BREAKS, "").match(/^#\w+(?:=(\d*)(?:\.(\d*)(?:\.([\w-]*))?)?)?/);
  const [, version, length, arrived] = parts ?? [];
  if (Number(version) > VERSION) {
    throw new LinkError("This link was made by a newer Strokewise. Reload the page to update it, then try again.");
  }
  if (Number(length) > MAX_LENGTH) throw tooLarge();
  if (arrived === undefined || arrived.length < Number(length)) throw cut(arrived?.length, Number(length));
  try {
    const binary = atob(arrived.slice(0, Number(length)).replaceAll("-", "+").replaceAll("_", "/"));
    const zipped = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return await through(new DecompressionStream("deflate"), zipped);
  } catch (error) {
    throw error instanceof LinkError ? error : damaged();
  }
}

/** @param {number | undefined} arrived @param {number} length */
function cut(arrived, length) {
  const share = arrived === undefined ? "" : `: only ${Math.floor((100 * arrived) / length)}% of it arrived`;
  return new LinkError(
    `This link was cut short${share}. Some apps shorten long links, so ask for it by email, or for a file.`,
  );
}

/** Stops as soon as the output passes the limit. @param {GenericTransformStream} transform @param {Uint8Array<ArrayBuffer>} bytes */
async function through(transform, bytes) {
  // Small pieces, since a browser inflates each one whole before the limit can be checked.
  const PIECE = 4096;
  let offset = 0;
  const source = new ReadableStream({
    pull(controller) {
      controller.enqueue(bytes.subarray(offset, offset + PIECE));
      offset += PIECE;
      if (offset >= bytes.length) controller.close();
    },
  });
  const reader = source.pipeThrough(transform).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_UNPACKED_BYTES) throw tooLarge();
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
