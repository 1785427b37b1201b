/**
 * Finishes the site's JavaScript. Our modules ship as they are written; the worker and each
 * third-party package become one file. Prints the import map, and what each module imports at once.
 */

import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { build } from "esbuild";

const [site, image] = process.argv.slice(2);
const common = /** @type {const} */ ({ bundle: true, format: "esm", minify: true, logLevel: "warning" });

const files = readdirSync("static", { recursive: true, encoding: "utf8" });
const { metafile } = await build({
  ...common,
  entryPoints: files.filter((name) => name.endsWith(".js")).map((name) => join("static", name)),
  external: ["*"],
  outdir: site,
  write: false,
  metafile: true,
});
const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
const packages = [...new Set(imported)].filter((name) => /^[@\w]/.test(name));

await build({ ...common, entryPoints: packages.map((name) => ({ in: name, out: `vendor/${name}` })), outdir: site });
await build({
  ...common,
  entryPoints: ["static/engine/worker.js"],
  define: { PYTHON_IMAGE: image },
  outfile: join(site, "static/engine/worker.js"),
});

/** @param {string} name @param {string} importer */
const address = (name, importer) => (packages.includes(name) ? `vendor/${name}.js` : posix.join(importer, "..", name));
const importMap = Object.fromEntries(packages.map((name) => [name, `./vendor/${name}.js`]));
const staticImports = Object.entries(metafile.inputs).map(([name, { imports }]) => [
  name,
  imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => address(path, name)),
]);
console.log(JSON.stringify({ importMap, staticImports: Object.fromEntries(staticImports) }));
