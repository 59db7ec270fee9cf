// Runs a Python script in Pyodide. See `run_python` in node.py.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [mounts, script, ...rest] = process.argv.slice(2);
// Code that is compiled without the columns of its expressions is a tenth smaller.
const pyodide = await loadPyodide({
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});
for (const [inside, outside] of Object.entries(JSON.parse(mounts))) {
  pyodide.mountNodeFS(inside, outside);
}
pyodide.pyimport("sys").argv = pyodide.toPy([script, ...rest]);
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(String(error)); // Node would print the whole of Pyodide's one line of source
  process.exitCode = 1;
}
