// Starts Python in the worker, from what the page's thread hands over (see progress.js).

import { KEPT_FOLDER } from "../storage.js";
import { loadPyodide } from "../vendor/pyodide.js";
import { Files } from "./files.js";

const ENVIRONMENT = {
  PYTHONPATH: "/lib/python3.14:/program",
  PYTHONDONTWRITEBYTECODE: "1",
  XDG_STATE_HOME: KEPT_FOLDER,
  LEARNSCOPE_MATERIAL: "/material",
  LEARNSCOPE_DATA: "/material",
};

/** @type {Promise<import("./supplies.js").Interpreter>} */
const interpreter = message("interpreter");
/** @type {Promise<import("./supplies.js").Unpacked[]>} */
const program = message("program");
const shown = message("shown");

export async function startPython() {
  try {
    const files = new Files();
    const pyodide = await startInterpreter(files);
    for (const { address, bytes } of await program) files.fill(address, bytes);
    tell("started");
    const prelude = pyodide.pyimport("prelude");
    shown.then(async () => {
      prelude.finish();
      await files.fetchTheRest();
      tell("whole");
    });
    return pyodide;
  } catch (error) {
    tell({ failure: error instanceof Error ? error.message : String(error) });
    throw error;
  }
}

/** @param {import("./progress.js").News} loading */
function tell(loading) {
  self.postMessage({ loading });
}

/**
 * It is kept from the worker's own handler.
 * @param {string} name
 * @returns {Promise<any>}
 */
function message(name) {
  return new Promise((resolve) => {
    self.addEventListener("message", (event) => {
      if (event.data?.loading !== name) return;
      event.stopImmediatePropagation();
      resolve(event.data.value);
    });
  });
}

/**
 * Pyodide has no option for a module that is compiled already, or a standard library that is in
 * place. So, while it loads, it is given that module and an empty library, whatever it fetches.
 * @param {Files} files
 */
async function startInterpreter(files) {
  const { module, runtime, standard, parts, listing, platform } = await interpreter;
  const createPyodideModule = (await import(URL.createObjectURL(runtime))).default;
  const indexURL = new URL("../vendor/", import.meta.url).href;
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (wanted, options) =>
    String(wanted).startsWith(indexURL) ? new Response("") : fetch(wanted, options);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  try {
    return await loadPyodide({
      indexURL,
      createPyodideModule,
      lockFileContents: { info: platform, packages: {} },
      env: ENVIRONMENT,
      async fsInit(system) {
        files.attach(system, parts, listing);
        files.fill(standard.address, standard.bytes);
      },
    });
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
