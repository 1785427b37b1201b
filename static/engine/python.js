/** Fetches Python's parts, all at once, and starts it from its snapshot. Runs in the worker. */

import { boot, writeFiles } from "./boot.js";
import { unpack } from "./pack.js";

/**
 * @typedef {{url: string, size: number}} Part Its address is relative to the site.
 * @typedef {object} Image What the build made.
 * @property {Part} script
 * @property {Part} interpreter
 * @property {[path: string, part: Part][]} libraries
 * @property {Part} memory
 * @property {import("./boot.js").Layout} layout
 * @property {Part} first What the first colour needs, beyond the snapshot.
 * @property {Part[]} later Everything else.
 */

const ROOT = new URL("../", import.meta.url);

/** @param {(done: number) => void} onProgress */
export async function startPython(onProgress) {
  const { script, interpreter, libraries, memory, layout, first, later } = PYTHON_IMAGE;
  const needed = [interpreter, memory, first, ...libraries.map(([, part]) => part)];
  const total = needed.reduce((sum, part) => sum + part.size, 0);
  let received = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    received += bytes;
    onProgress(received / total);
  };
  const glue = import(new URL(script.url, ROOT).href).catch(() => {
    throw unreachable(script.url);
  });
  const { pyodide } = await boot({
    createModule: async (settings) => (await glue).default(settings),
    interpreter: compile(interpreter, count),
    libraries: libraries.map(([path, part]) => [path, compile(part, count)]),
    snapshot: { memory: inflate(memory, count), layout },
    files: inflate(first, count).then(unpack),
  });

  async function loadRest() {
    for (const bytes of await Promise.all(later.map((part) => inflate(part)))) writeFiles(pyodide.FS, unpack(bytes));
    pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  }
  return { pyodide, loadRest };
}

/** @param {Part} part @param {(bytes: number) => void} count */
async function compile(part, count) {
  // Naming the type here spares us servers that do not know WebAssembly's.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(await download(part, count), { headers }));
}

/** @param {Part} part @param {(bytes: number) => void} [count] */
async function inflate(part, count) {
  const stream = (await download(part, count)).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Part} part @param {(bytes: number) => void} [count] */
async function download({ url }, count) {
  const response = await fetch(new URL(url, ROOT)).catch(() => {
    throw unreachable(url);
  });
  if (!response.ok || !response.body) throw new Error(`${url} could not be downloaded (HTTP ${response.status}).`);
  return response.body.pipeThrough(
    new TransformStream({
      transform(chunk, stream) {
        count?.(chunk.length);
        stream.enqueue(chunk);
      },
    }),
  );
}

/** @param {string} url */
function unreachable(url) {
  return new Error(`${url} could not be downloaded. Check the connection.`);
}
