// Starts the worker, and moves the bar in index.html until the program shows.

import { keepForOffline } from "./offline.js";

/**
 * @typedef {{arrived: number, total: number} | {stage: keyof typeof STAGES} | {failure: string}
 *   | {whole: true}} News
 */

// The download fills the bar as far as the first stage.
const STAGES = {
  python: { done: 0.7, words: "Starting Python" },
  program: { done: 0.8, words: "Starting learnscope" },
};

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("#loading progress"));
const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
const amount = /** @type {HTMLElement} */ (document.getElementById("amount"));
/** @type {Worker | undefined} */
let worker;

/** @param {URL} script */
export function startWorker(script) {
  // A worker obeys this page's Content-Security-Policy only if it comes from a blob.
  const source = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  worker = new Worker(URL.createObjectURL(source), { type: "module" });
  worker.addEventListener("message", ({ data }) => data?.loading && show(data.loading));
  worker.addEventListener("error", (event) => {
    show({ failure: event.message ?? "A script could not be downloaded." });
  });
  return worker;
}

/** @param {News} news */
function show(news) {
  if ("failure" in news) {
    dispatchEvent(new ErrorEvent("error", { message: news.failure })); // for start.js
  } else if ("whole" in news) {
    keepForOffline();
  } else if ("stage" in news) {
    bar.value = STAGES[news.stage].done;
    stage.textContent = STAGES[news.stage].words;
    amount.textContent = "";
  } else {
    bar.value = (STAGES.python.done * news.arrived) / news.total;
    amount.textContent = `${(news.arrived / 1e6).toFixed(1)} of ${(news.total / 1e6).toFixed(1)} MB`;
  }
}

/** Call it once the program has painted. Later calls do nothing. */
export function showLoaded() {
  const screen = document.getElementById("loading");
  if (!screen) return;
  screen.remove();
  performance.mark("loaded");
  worker?.postMessage("shown");
}
