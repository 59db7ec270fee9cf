// Starts Python in the worker, and tells the page how far it has got (see progress.js).

import { loadPyodide } from "../vendor/pyodide.js";
import { download, unpack } from "./downloads.js";
import { Files } from "./files.js";

/** @typedef {import("./downloads.js").Part} Part */

/** @param {import("./progress.js").News} loading */
const tell = (loading) => self.postMessage({ loading });

const ENVIRONMENT = {
  PYTHONPATH: "/lib/python3.14:/program",
  PYTHONDONTWRITEBYTECODE: "1",
  PYDANTIC_DISABLE_PLUGINS: "__all__",
  LEARNSCOPE_MATERIAL: "/material",
  LEARNSCOPE_DATA: "/material",
};

/** Once the program has painted. The message is kept from the worker's own handler. */
const shown = new Promise((resolve) => {
  self.addEventListener("message", (event) => {
    if (event.data !== "shown") return;
    event.stopImmediatePropagation();
    resolve(null);
  });
});

export async function startPython() {
  try {
    const pyodide = await load();
    tell({ stage: "program" });
    // Importing makes no garbage, so looking for some would only take time, now and in each frame.
    const collector = pyodide.pyimport("gc");
    collector.disable();
    shown.then(() => {
      collector.freeze();
      collector.enable();
    });
    pyodide.pyimport("learnscope.base.absent").stand_in_for("numba", "llvmlite");
    return pyodide;
  } catch (error) {
    tell({ failure: error instanceof Error ? error.message : String(error) });
    throw error;
  }
}

/** Python starts as soon as its own parts are here, while the others still arrive. */
async function load() {
  /** @type {Record<"interpreter" | "runtime" | "listing", Part> & {platform: any, parts: Part[]}} */
  const contents = await (await download("contents.json")).json();
  const { interpreter, runtime, listing, platform, parts } = contents;
  const needed = parts.filter((part) => part.when === "start");
  const count = counter([interpreter, runtime, listing, ...needed]);
  const compiling = unpack(interpreter, count).then(WebAssembly.compile);
  const importing = unpack(runtime, count).then(importFrom);
  const listed = unpack(listing, count).then((bytes) => new Response(bytes).json());
  const arrivals = needed.map(async (part) => {
    const bytes = await unpack(part, count);
    return { part, bytes, libraries: await compileLibraries(bytes, (await listed)[part.address]) };
  });

  const files = new Files();
  async function startInterpreter() {
    const standard = arrivals[needed.findIndex((part) => part.address.endsWith("-python.bin"))];
    const [module, createPyodideModule, names, { part, bytes }] = await Promise.all([
      compiling,
      importing,
      listed,
      standard,
    ]);
    return withInterpreter(module, {
      createPyodideModule,
      lockFileContents: { info: platform, packages: {} },
      env: ENVIRONMENT,
      async fsInit(system) {
        files.attach(system, parts, names);
        files.fill(part, bytes);
      },
    });
  }
  const [pyodide, ...arrived] = await Promise.all([startInterpreter(), ...arrivals]);
  for (const { part, bytes } of arrived) files.fill(part, bytes);
  shown.then(async () => {
    arrived.length = 0; // the libraries have been loaded
    await files.fetchTheRest();
    tell({ whole: true });
  });
  return pyodide;
}

/**
 * Python would compile each library on this thread, as it imports it. A browser that has just
 * compiled the same bytes on another thread, and still holds the result, takes that instead.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {import("./files.js").Listing[string]} files
 */
function compileLibraries(bytes, files) {
  const libraries = [];
  let start = 0;
  for (const [path, size] of files) {
    if (path.endsWith(".so"))
      libraries.push(WebAssembly.compile(bytes.subarray(start, start + size)));
    start += size;
  }
  return Promise.all(libraries);
}

/** @param {Part[]} parts */
function counter(parts) {
  const total = parts.reduce((sum, part) => sum + part.bytes, 0);
  let arrived = 0;
  return (/** @type {number} */ bytes) => {
    arrived += bytes;
    tell(arrived < total ? { arrived, total } : { stage: "python" });
  };
}

/** @param {Uint8Array<ArrayBuffer>} script */
async function importFrom(script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return (await import(address).finally(() => URL.revokeObjectURL(address))).default;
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
    return await loadPyodide({ ...options, indexURL });
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
