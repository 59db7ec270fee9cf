// The page's own thread. It paints and takes input; the Python runs in worker.js.

import { loadFonts } from "./fonts.js";
import { View } from "./view.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/**
 * Call one of the functions that worker.js offers.
 * @param {string} name
 * @param {unknown[]} values
 * @returns {Promise<any>}
 */
function call(name, ...values) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ name, values }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.result);
    };
  });
}

Object.assign(window, { learnscope: { report: () => call("report") } });
await loadFonts(document.fonts);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
await new View(main, (request) => call("answer", request)).run();
