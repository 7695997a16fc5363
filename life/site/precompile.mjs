// Usage: node precompile.mjs SCRIPT FOLDER. Runs a script under Pyodide, with FOLDER at /build.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, folder] = process.argv.slice(2);
// Bytecode without the columns of each instruction is a fifth smaller. Its lines stay.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", folder);
pyodide.runPython(readFileSync(script, "utf8"));
