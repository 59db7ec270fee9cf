// Starts Python in the worker, and tells the page how far it has got (see progress.js).

import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";
import { download, stream } from "./downloads.js";
import { Files } from "./files.js";

/** @typedef {import("./downloads.js").Part} Part */

/** @param {import("./progress.js").News} loading */
const tell = (loading) => self.postMessage({ loading });

// The page's one message to this module is kept from the worker's own handler.
self.addEventListener("message", (event) => {
  if (event.data !== "loaded") return;
  event.stopImmediatePropagation();
  self.dispatchEvent(new Event("loaded"));
});

export async function startPython() {
  try {
    const pyodide = await load();
    tell({ stage: "program" });
    pyodide.pyimport("learnscope.base.absent").stand_in_for("numba", "llvmlite");
    return pyodide;
  } catch (error) {
    tell({ failure: error instanceof Error ? error.message : String(error) });
    throw error;
  }
}

/** Downloading, unpacking and compiling all go on at once. */
async function load() {
  /** @type {{interpreter: Part, platform: any, parts: Part[]}} */
  const { interpreter, platform, parts } = await (await download("contents.json")).json();
  const needed = parts.filter((part) => part.when === "start");
  const count = counter([interpreter, ...needed]);
  const compiled = compile(interpreter, count);
  const unpacked = Promise.all(needed.map((part) => unpack(part, count)));
  const [module, contents] = await Promise.all([compiled, unpacked]);
  tell({ stage: "python" });
  return withInterpreter(module, {
    lockFileContents: { info: platform, packages: {} },
    env: {
      PYTHONPATH: "/lib/python3.14:/program",
      PYTHONDONTWRITEBYTECODE: "1",
      PYDANTIC_DISABLE_PLUGINS: "__all__",
    },
    async fsInit(system) {
      const files = new Files(system, parts);
      for (const [index, part] of needed.entries()) files.fill(part, contents[index]);
      self.addEventListener("loaded", () => files.fetchTheRest());
    },
  });
}

/** @param {Part[]} parts */
function counter(parts) {
  const total = parts.reduce((sum, part) => sum + part.bytes, 0);
  let arrived = 0;
  return (/** @type {number} */ bytes) => {
    arrived += bytes;
    tell({ arrived, total });
  };
}

/** @type {(part: Part, count: (bytes: number) => void) => Promise<WebAssembly.Module>} */
async function compile(part, count) {
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(await stream(part, count), { headers }));
}

/** @type {(part: Part, count: (bytes: number) => void) => Promise<Uint8Array>} */
async function unpack(part, count) {
  return new Uint8Array(await new Response(await stream(part, count)).arrayBuffer());
}

/**
 * Pyodide has no option for an interpreter that is compiled already, or a standard library that is
 * in place. So, while it loads, it is given those whatever it fetches.
 * @param {WebAssembly.Module} module
 * @param {Parameters<typeof loadPyodide>[0]} options
 */
async function withInterpreter(module, options) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async () => new Response("");
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  try {
    const indexURL = new URL(".", import.meta.url).href;
    return await loadPyodide({ ...options, indexURL, createPyodideModule });
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
