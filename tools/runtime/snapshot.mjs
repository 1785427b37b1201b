/** Writes the parts that change only with Pyodide or NumPy: the code, the snapshot and the unused library. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { snapshotMemory } from "../../static/engine/memory.js";
import { importedFiles, PYODIDE, startPython, writePack, writePart } from "./node-python.mjs";

const [library, output] = process.argv.slice(2);
const { pyodide, layout, linked, files, libraries } = await startPython(library);
const { _module: module, _api: api } = /** @type {any} */ (pyodide);

pyodide.runPython(readFileSync(new URL("settle.py", import.meta.url), "utf8"));
const imported = importedFiles(pyodide);
wipeFreeMemory();

const image = {
  script: writePart(output, "pyodide.js", readFileSync(join(PYODIDE, "pyodide.asm.mjs"))),
  interpreter: writePart(output, "pyodide.wasm", readFileSync(join(PYODIDE, "pyodide.asm.wasm"))),
  libraries: libraries.map(([name, bytes]) => [name, writePart(output, "numpy.wasm", bytes)]),
  layout: { ...layout, handles: api.serializeHiwireState() },
  memory: writePart(output, "memory.bin", gzipSync(snapshotMemory(module, linked), { level: 9 })),
  later: [
    writePack(
      output,
      "library",
      [...files].filter(([name]) => !imported.has(name)),
    ),
  ],
};
writeFileSync(join(output, "../image.json"), JSON.stringify(image));
process.exit();

/** Freed blocks still hold old bytes, which compress badly. Claim every one, largest first, and clear it. */
function wipeFreeMemory() {
  const heapEnd = module._sbrk(0);
  const blocks = [];
  for (let size = 1 << 16; size >= 12; size = size > 256 ? size >> 1 : size - 4) {
    for (let block = module._malloc(size); ; block = module._malloc(size)) {
      blocks.push(block);
      module.HEAPU8.fill(0, block, block + size);
      if (block + size > heapEnd) break;
    }
  }
  for (const block of blocks) module._free(block);
}
