// Usage: node precompile.mjs SCRIPT FOLDER. Runs a script under Pyodide, with FOLDER at /build.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, folder] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", folder);
pyodide.runPython(readFileSync(script, "utf8"));
