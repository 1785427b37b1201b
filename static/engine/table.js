/**
 * Gives every function the same address in every browser, since a snapshot is full of function pointers.
 *
 * Emscripten finds a function's place in the table by object identity, and WebKit makes a new object for
 * each name that a function is exported under. So the build records the places, and we lay them out.
 */

/** @typedef {import("./boot.js").Emscripten} Emscripten */

/** Browsers add differing helpers to the table; the libraries' functions start past them all. */
const STEP = 1024;

/** Where each exported function is in the table, or 0 if it has no place yet. @param {Emscripten} exports */
export function findPlaces(exports) {
  const table = exports.__indirect_function_table;
  const places = new Map(Array.from({ length: table.length }, (_, index) => [table.get(index), index]));
  return functionNames(exports).map((name) => places.get(exports[name]) ?? 0);
}

/** @param {Emscripten} exports @param {number[]} places @param {Emscripten} addresses The linker's, by name. */
export function placeFunctions(exports, places, addresses) {
  const table = exports.__indirect_function_table;
  let free = table.grow(places.filter((place) => !place).length);
  functionNames(exports).forEach((name, index) => {
    addresses[name].value = places[index] || free;
    if (!places[index]) table.set(free++, exports[name]);
  });
}

/** @param {WebAssembly.Table} table */
export function skipHelpers(table) {
  table.grow(STEP - (table.length % STEP));
}

/** @param {Emscripten} exports */
function functionNames(exports) {
  return Object.keys(exports).filter((name) => typeof exports[name] === "function");
}
