/**
 * Snapshots of Python's memory.
 *
 * A snapshot holds only the bits that changed since the code was linked. That keeps the code's static
 * data from being downloaded twice, and keeps whatever start-up chose for this particular browser.
 */

/** @typedef {import("./boot.js").Emscripten} Emscripten */

/**
 * A copy of the static data and the heap, without the stack that lies idle between them.
 * @param {Emscripten} module
 */
export function usedMemory(module) {
  const heapEnd = module.HEAPU32[module._emscripten_get_sbrk_ptr() / 4];
  const data = module.HEAPU32.subarray(0, module.___stack_low / 4);
  const heap = module.HEAPU32.subarray(module.___stack_high / 4, heapEnd / 4);
  const words = new Uint32Array(data.length + heap.length);
  words.set(data);
  words.set(heap, data.length);
  return words;
}

/** @param {Emscripten} module @param {Uint32Array} linked */
export function snapshotMemory(module, linked) {
  return new Uint8Array(toggle(usedMemory(module), linked).buffer);
}

/** @param {Emscripten} module @param {Uint32Array} linked @param {Uint8Array} snapshot Is used up. */
export function restoreMemory(module, linked, snapshot) {
  const words = toggle(new Uint32Array(snapshot.buffer, snapshot.byteOffset, snapshot.length / 4), linked);
  const heap = words.subarray(module.___stack_low / 4);
  const heapEnd = module.___stack_high + heap.byteLength;
  if (heapEnd > module.HEAPU8.length) module.growMemory(heapEnd);
  module.HEAPU32.set(words.subarray(0, words.length - heap.length));
  module.HEAPU32.set(heap, module.___stack_high / 4);
}

/** @param {Uint32Array} words @param {Uint32Array} mask */
function toggle(words, mask) {
  for (let index = 0; index < mask.length; index++) words[index] ^= mask[index];
  return words;
}
