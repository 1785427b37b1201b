/** Starts the browser's Python under Node, for the build. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { boot } from "../../static/engine/boot.js";
import { pack } from "../../static/engine/pack.js";

// Node would first print the line that threw, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

export const PYODIDE = dirname(createRequire(import.meta.url).resolve("pyodide"));

/**
 * @param {string} library The folder of precompiled modules.
 * @param {import("../../static/engine/boot.js").Parts["snapshot"]} [snapshot]
 */
export async function startPython(library, snapshot) {
  const files = readTree(library);
  const libraries = [...files].filter(([name]) =>
    /^numpy\/(_core\/_multiarray_umath|linalg\/_umath_linalg)\./.test(name),
  );
  // Importing a library copies its whole file into memory, although these are already linked.
  for (const [name] of libraries) files.set(name, new Uint8Array());
  const started = await boot({
    createModule: (await import(pathToFileURL(join(PYODIDE, "pyodide.asm.mjs")).href)).default,
    interpreter: WebAssembly.compile(readFileSync(join(PYODIDE, "pyodide.asm.wasm"))),
    libraries: libraries.map(([name, bytes]) => [name, WebAssembly.compile(bytes)]),
    files: Promise.resolve(files),
    snapshot,
  });
  return { ...started, files, libraries };
}

/** Every file under a folder, by its path from there. @param {string} folder */
export function readTree(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return new Map(
    names
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name.replaceAll(sep, "/"), new Uint8Array(readFileSync(join(folder, name)))]),
  );
}

/** The files of the modules imported so far. @param {import("pyodide").PyodideInterface} pyodide */
export function importedFiles(pyodide) {
  const listing = `import sys
"\\n".join(getattr(m, "__file__", None) or "" for m in list(sys.modules.values()) if type(m) is type(sys))`;
  return new Set(String(pyodide.runPython(listing)).replaceAll("/lib/python3.14/", "").split("\n"));
}

/**
 * Writes one download. Its name holds its hash, so that no cache can mix two builds.
 * @param {string} folder @param {string} name @param {Uint8Array} bytes
 */
export function writePart(folder, name, bytes) {
  const hashed = name.replace(".", `-${createHash("sha256").update(bytes).digest("hex").slice(0, 10)}.`);
  writeFileSync(join(folder, hashed), bytes);
  return { url: `python/${hashed}`, size: bytes.length };
}

/** @param {string} folder @param {string} name @param {[string, Uint8Array][]} files */
export function writePack(folder, name, files) {
  // Not .gz, which some servers unpack on the way.
  return writePart(folder, `${name}.bin`, gzipSync(Buffer.concat(pack(new Map(files)))));
}
