// The page's own thread. It paints and takes input; the Python runs in worker.js.

import { runErrands } from "./errands.js";
import { loadFonts } from "./fonts.js";
import { showLoaded, startWorker } from "./loading/progress.js";
import { showStopped } from "./stopped.js";
import { noteDeath, noteStored, workToResume } from "./tab.js";
import { download, makePicker, takeDrops } from "./transfer.js";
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

/** @param {File[]} files */
function receive(files) {
  call("receive", files);
  view.wake();
}

/** It comes after any input that is on its way to Python. A view out of sight sends none. */
async function report() {
  while (view.events.length && view.pace.isInSight && !document.hidden) {
    await new Promise(requestAnimationFrame);
  }
  return call("report");
}

worker.addEventListener("message", ({ data }) => {
  if (data.download) download(data.download);
  if (data.stored) noteStored(data.stored);
});

// The worker answers in order, once Python has started. So nothing here waits for that.
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
call("followSystem", systemIsDark.matches);
call("begin", location.href, workToResume());
takeDrops(receive);
addEventListener("hashchange", () => call("followLink", location.href));
systemIsDark.addEventListener("change", () => {
  call("followSystem", systemIsDark.matches);
  view.send({ type: "redraw" });
});
Object.assign(window, { learnscope: { report } });

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const view = new View(main, (request) => call("answer", request));
view.followers.push(runErrands({ pick: makePicker(receive) }), showLoaded);
view.onPastedRows = (text) => receive([new File([text], "Pasted rows.tsv")]);
if (window.top === window) view.focus();
await loadFonts(document.fonts);
try {
  await view.run();
} catch (error) {
  if (document.getElementById("loading")) throw error; // which says that it could not start
  noteDeath();
  showStopped(error);
}
