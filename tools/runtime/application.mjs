/** Compiles Strokewise, divides some ink with it, and packs what that needed apart from the rest. */

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { LIBRARY, writeFiles } from "../../static/engine/boot.js";
import { importedFiles, readTree, startPython, writePack } from "./node-python.mjs";

const [base, sources, output] = process.argv.slice(2);
const image = JSON.parse(readFileSync(join(base, "image.json"), "utf8"));
const memory = new Uint8Array(gunzipSync(readFileSync(join(base, "parts", basename(image.memory.url)))));
const snapshot = { memory: Promise.resolve(memory), layout: image.layout };
const { pyodide, files: library } = await startPython(join(base, "library"), snapshot);
const inSnapshot = importedFiles(pyodide);

/** @param {string} name */
const runScript = (name) => pyodide.runPython(readFileSync(new URL(name, import.meta.url), "utf8"));
runScript("precompile.py");
const bytecode = pyodide.globals.get("bytecode");
const own = new Map(
  [...readTree(sources)].map(([name, bytes]) =>
    name.endsWith(".py") ? [`${name}c`, bytecode(new TextDecoder().decode(bytes), name).toJs()] : [name, bytes],
  ),
);
writeFiles(pyodide.FS, own);
const opened = runScript("first_colour.py").toJs();
const needed = new Set([
  ...importedFiles(pyodide),
  ...opened.map((/** @type {string} */ path) => path.slice(LIBRARY.length + 1)),
]);

const first = [...library, ...own].filter(([name]) => needed.has(name) && !inSnapshot.has(name));
const rest = [...own].filter(([name]) => !needed.has(name));
image.first = writePack(output, "first", first);
image.later.push(writePack(output, "rest", rest));
writeFileSync(join(output, "../image.json"), JSON.stringify(image));
process.exit();
