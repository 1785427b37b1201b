/**
 * Starts Pyodide with NumPy's libraries linked in: afresh at build time, to take a snapshot of its
 * memory once NumPy is imported, and from that snapshot in the browser.
 *
 * This stands in for `loadPyodide`, which cannot restore linked libraries and hangs on a failed
 * download. It follows the pinned Pyodide's own loader, so read that again when the pin changes.
 */

import { restoreMemory, usedMemory } from "./memory.js";

/**
 * @typedef {import("pyodide").PyodideInterface} Pyodide
 * @typedef {Record<string, any>} Emscripten The untyped inside of Pyodide.
 * @typedef {object} Parts
 * @property {(settings: object) => Promise<Emscripten>} createModule
 * @property {Promise<WebAssembly.Module>} interpreter
 * @property {[path: string, compiled: Promise<WebAssembly.Module>][]} libraries
 * @property {Promise<Map<string, Uint8Array>>} files
 * @property {{memory: Promise<Uint8Array>, handles: object}} [snapshot] Without one, Python starts afresh.
 */

export const LIBRARY = "/lib/python3.14";
/** Browsers add differing helpers to the function table; the libraries' functions start past them all. */
const TABLE_STEP = 1024;
const ENVIRONMENT = { LANG: "C.UTF-8", PYTHONPATH: LIBRARY, PYTHONOPTIMIZE: "2", PYTHONHASHSEED: "0" };

/**
 * @param {Parts} parts
 * @returns {Promise<{pyodide: Pyodide, linked: Uint32Array}>} `linked` is the memory before any code ran.
 */
export async function boot({ createModule, interpreter, libraries, files, snapshot }) {
  const config = { jsglobals: globalThis, _makeSnapshot: !snapshot };
  /** @type {Emscripten} */
  const api = { config, runtimeEnv: {}, lockFilePromise: new Promise(() => {}) };
  /** @type {Uint32Array} */
  let linked = new Uint32Array();

  /** @param {Emscripten} module */
  async function prepare(module) {
    module.addRunDependency("libraries");
    Object.assign(module.ENV, ENVIRONMENT);
    // Waiting here also lets Pyodide's own start-up hooks, which come after this one, add their helpers.
    writeFiles(module.FS, await files);
    await link(module, libraries);
    linked = usedMemory(module);
    module.removeRunDependency("libraries");
  }

  /** @type {Emscripten} */
  const module = await new Promise((resolve, reject) => {
    createModule({
      API: api,
      thisProgram: "python",
      noInitialRun: Boolean(snapshot),
      preRun: [(/** @type {Emscripten} */ early) => prepare(early).catch(reject)],
      instantiateWasm: (/** @type {Emscripten} */ imports, /** @type {Function} */ done) =>
        interpreter.then(async (wasm) => done(await instantiate(wasm, imports), wasm)).catch(reject),
    }).then(resolve, reject);
  });
  if (snapshot) restoreMemory(module, linked, await snapshot.memory);
  return { pyodide: api.finalizeBootstrap(snapshot?.handles), linked };
}

/** @param {Emscripten} fileSystem @param {Map<string, Uint8Array>} files By path under the library. */
export function writeFiles(fileSystem, files) {
  for (const [name, bytes] of files) {
    const path = `${LIBRARY}/${name}`;
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, bytes, { canOwn: true });
  }
}

/** @param {WebAssembly.Module} wasm @param {Emscripten} imports */
function instantiate(wasm, imports) {
  const error = Symbol("error marker");
  imports.env.Jsv_GetError_import = () => error;
  imports.env.JsvError_Check = (/** @type {unknown} */ value) => value === error;
  return WebAssembly.instantiate(wasm, imports);
}

/**
 * Linked before anything is allocated, the libraries land at the same addresses on every start.
 * @param {Emscripten} module @param {Parts["libraries"]} libraries
 */
async function link(module, libraries) {
  module.wasmTable.grow(TABLE_STEP - (module.wasmTable.length % TABLE_STEP));
  for (const [name, compiled] of libraries) {
    const path = `${LIBRARY}/${name}`;
    const exports = await module.loadWebAssemblyModule(await compiled, { loadAsync: true }, path, {});
    module.newDSO(path, undefined, exports);
  }
}
