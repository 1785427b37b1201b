/** Installs wheels with micropip in stock Pyodide, and writes the whole library out precompiled. */

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadPyodide } from "pyodide";

const [output, micropip, ...wheels] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(micropip)), "zip", { extractDir: "/tmp/installer" });
for (const wheel of wheels) pyodide.FS.writeFile(`/tmp/${basename(wheel)}`, readFileSync(wheel));
pyodide.mountNodeFS("/output", output);
pyodide.mountNodeFS("/tools", join(process.argv[1], ".."));
await pyodide.runPythonAsync(`
import sys
sys.dont_write_bytecode = True
sys.path += ["/tmp/installer", "/tools"]
import micropip, precompile
await micropip.install(${JSON.stringify(wheels.map((wheel) => `emfs:/tmp/${basename(wheel)}`))}, deps=False)
precompile.library("/output")
`);
process.exit();
