/** Runs a Python script in the files that a visitor downloads, and in no others. Prints the script's value. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { boot } from "../../../static/engine/boot.js";
import { unpack } from "../../../static/engine/pack.js";

const { site, image, script } = JSON.parse(readFileSync(0, "utf8"));
const read = ({ url }) => readFileSync(join(site, url));
const inflate = (part) => new Uint8Array(gunzipSync(read(part)));

const { pyodide } = await boot({
  createModule: (await import(pathToFileURL(join(site, image.script.url)).href)).default,
  interpreter: WebAssembly.compile(read(image.interpreter)),
  libraries: image.libraries.map(([path, part]) => [path, WebAssembly.compile(read(part))]),
  files: new Map([image.first, ...image.later].flatMap((part) => [...unpack(inflate(part))])),
  snapshot: { memory: inflate(image.memory), layout: image.layout },
});
try {
  process.stdout.write(pyodide.runPython(script), () => process.exit());
} catch (error) {
  process.stderr.write(error.message, () => process.exit(1));
}
