// Starts the worker, hands it what it needs, and moves the bar in index.html until the program shows.

import { keepForOffline } from "./offline.js";
import { fetchSupplies } from "./supplies.js";

/** @typedef {"started" | "whole" | {failure: string}} News What python.js tells. */

// The shares of the bar.
const DOWNLOADING = 0.7;
const STARTING_PYTHON = 0.1;

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("#loading progress"));
const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
const amount = /** @type {HTMLElement} */ (document.getElementById("amount"));
const supplies = fetchSupplies(showDownload);
/** @type {Worker | undefined} */
let worker;

/** @param {URL} script */
export function startWorker(script) {
  // A worker obeys this page's Content-Security-Policy only if it comes from a blob.
  const source = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  worker = new Worker(URL.createObjectURL(source), { type: "module" });
  worker.addEventListener("message", ({ data }) => data?.loading && follow(data.loading));
  worker.addEventListener("error", (event) => {
    follow({ failure: event.message ?? "A script could not be downloaded." });
  });
  supply(worker);
  return worker;
}

/** @param {Worker} worker */
async function supply(worker) {
  const { interpreter, program } = await supplies;
  worker.postMessage({ loading: "interpreter", value: await interpreter });
  const value = await program;
  const buffers = value.map(({ bytes }) => bytes.buffer);
  worker.postMessage({ loading: "program", value }, buffers);
}

/** @type {(arrived: number, total: number) => void} */
function showDownload(arrived, total) {
  bar.value = (DOWNLOADING * arrived) / total;
  if (arrived < total) {
    amount.textContent = `${(arrived / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
  } else {
    amount.textContent = "";
    stage.textContent = "Starting Python";
  }
}

/** @param {News} news */
function follow(news) {
  if (news === "started") {
    bar.value = DOWNLOADING + STARTING_PYTHON;
    stage.textContent = "Starting learnscope";
  } else if (news === "whole") {
    keepForOffline();
  } else {
    dispatchEvent(new ErrorEvent("error", { message: news.failure })); // start.js shows it
  }
}

/** Call it once the program has painted. Later calls do nothing. */
export function showLoaded() {
  const screen = document.getElementById("loading");
  if (!screen) return;
  screen.remove();
  performance.mark("loaded");
  worker?.postMessage({ loading: "shown" });
}
