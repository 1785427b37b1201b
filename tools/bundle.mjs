/**
 * Bundles the pages' scripts and styles, and the worker, under names that hold their hashes.
 * Reads the description of the Python image. Prints what each source became, the script that starts the worker, and the packages that went in.
 */

import { readFileSync } from "node:fs";
import { posix, relative, sep } from "node:path";
import { build } from "esbuild";

const [site, ...sources] = process.argv.slice(2);
const image = readFileSync(0, "utf8");
/** @satisfies {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  format: "esm",
  logLevel: "warning",
  metafile: true,
  outdir: `${site}/static`,
  entryNames: "[name]-[hash]",
};
/** @param {string} output */
const address = (output) => relative(site, output).replaceAll(sep, posix.sep);

const worker = await build({ ...common, entryPoints: ["static/engine/worker.js"], define: { PYTHON_IMAGE: image } });
const define = { WORKER_URL: JSON.stringify(address(Object.keys(worker.metafile.outputs)[0])) };
// One file a page: splitting out what loads on first use made twenty requests of it, and a slower start.
const [pages, early] = await Promise.all([
  build({ ...common, define, entryPoints: sources }),
  build({ ...common, define, entryPoints: ["static/engine/early.js"], format: "iife", minify: true, write: false }),
]);

const bundles = Object.entries(pages.metafile.outputs).map(([output, { entryPoint }]) => [entryPoint, address(output)]);
const packages = Object.keys(pages.metafile.inputs).flatMap(
  (input) => input.match(/node_modules\/(@[^/]+\/)?[^/]+/g) ?? [],
);
console.log(JSON.stringify({ bundles: Object.fromEntries(bundles), early: early.outputFiles[0].text, packages }));
