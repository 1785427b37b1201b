/**
 * Starts Pyodide with NumPy's libraries linked in: afresh at build time, to take a snapshot of its
 * memory once NumPy is imported, and from that snapshot in the browser.
 *
 * This stands in for `loadPyodide`, which cannot restore linked libraries and hangs on a failed
 * download. It follows the pinned Pyodide's own loader, so read that again when the pin changes.
 */

import { restoreMemory, usedMemory } from "./memory.js";
import { findPlaces, placeFunctions, skipHelpers } from "./table.js";

/**
 * @typedef {import("pyodide").PyodideInterface} Pyodide
 * @typedef {Record<string, any>} Emscripten The untyped inside of Pyodide.
 * @typedef {{places: number[], tableLength: number, handles?: object}} Layout What a snapshot holds outside memory.
 * @typedef {object} Parts
 * @property {(settings: object) => Promise<Emscripten>} createModule
 * @property {Promise<WebAssembly.Module>} interpreter
 * @property {[path: string, compiled: Promise<WebAssembly.Module>][]} libraries
 * @property {Promise<Map<string, Uint8Array>>} files
 * @property {{memory: Promise<Uint8Array>, layout: Layout}} [snapshot] Without one, Python starts afresh.
 */

export const LIBRARY = "/lib/python3.14";
const ENVIRONMENT = { LANG: "C.UTF-8", PYTHONPATH: LIBRARY, PYTHONOPTIMIZE: "2", PYTHONHASHSEED: "0" };

/**
 * @param {Parts} parts
 * @returns {Promise<{pyodide: Pyodide, layout: Layout, linked: Uint32Array}>} `linked` is the memory before any code ran.
 */
export async function boot({ createModule, interpreter, libraries, files, snapshot }) {
  const config = { jsglobals: globalThis, _makeSnapshot: !snapshot };
  /** @type {Emscripten} */
  const api = { config, runtimeEnv: {}, lockFilePromise: new Promise(() => {}) };
  /** @type {Layout} */
  const layout = { places: [], tableLength: 0 };
  /** @type {Uint32Array} */
  let linked = new Uint32Array();

  /** @param {Emscripten} imports @param {(instance: object, wasm: object) => void} done */
  async function instantiate(imports, done) {
    const error = Symbol("error marker");
    imports.env.Jsv_GetError_import = () => error;
    imports.env.JsvError_Check = (/** @type {unknown} */ value) => value === error;
    const wasm = await interpreter;
    const instance = await WebAssembly.instantiate(wasm, imports);
    layout.places = snapshot?.layout.places ?? findPlaces(instance.exports);
    placeFunctions(instance.exports, layout.places, imports["GOT.func"]);
    done(instance, wasm);
  }

  /** Linked before anything is allocated, the libraries land at the same addresses. @param {Emscripten} module */
  async function link(module) {
    module.addRunDependency("libraries");
    Object.assign(module.ENV, ENVIRONMENT);
    // Waiting here also lets Pyodide's own start-up hooks, which come after this one, add their helpers.
    writeFiles(module.FS, await files);
    skipHelpers(module.wasmTable);
    for (const [name, compiled] of libraries) {
      const path = `${LIBRARY}/${name}`;
      module.newDSO(path, undefined, await module.loadWebAssemblyModule(await compiled, { loadAsync: true }, path, {}));
    }
    layout.tableLength = module.wasmTable.length;
    if (snapshot && snapshot.layout.tableLength !== layout.tableLength) {
      throw new Error("this browser links WebAssembly in a way that Strokewise does not know.");
    }
    linked = usedMemory(module);
    module.removeRunDependency("libraries");
  }

  /** @type {Emscripten} */
  const module = await new Promise((resolve, reject) => {
    createModule({
      API: api,
      thisProgram: "python",
      noInitialRun: Boolean(snapshot),
      instantiateWasm: (/** @type {Parameters<typeof instantiate>} */ ...given) => instantiate(...given).catch(reject),
      preRun: [(/** @type {Emscripten} */ early) => link(early).catch(reject)],
    }).then(resolve, reject);
  });
  if (snapshot) restoreMemory(module, linked, await snapshot.memory);
  return { pyodide: api.finalizeBootstrap(snapshot?.layout.handles), layout, linked };
}

/** @param {Emscripten} fileSystem @param {Map<string, Uint8Array>} files By path under the library. */
export function writeFiles(fileSystem, files) {
  for (const [name, bytes] of files) {
    const path = `${LIBRARY}/${name}`;
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, bytes, { canOwn: true });
  }
}
