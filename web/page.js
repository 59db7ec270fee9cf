// The page's own thread. It paints and takes input; the Python runs in worker.js.

import { loadFonts } from "./fonts.js";
import { showLoaded, startWorker } from "./loading/progress.js";
import { View } from "./view.js";

const worker = startWorker(new URL("worker.js", import.meta.url));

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
const view = new View(main, (request) => call("answer", request));
view.followers.push(showLoaded);
if (window.top === window) view.focus();
await view.run();
