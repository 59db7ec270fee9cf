// Runs the program's Python, off the page's thread. See ui/backends/page/main.py.

import { loadFonts } from "./fonts.js";
import { startPython } from "./loading/python.js";
import { Painter } from "./painter.js";
import { Storage } from "./storage.js";

const context = () =>
  /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
const ruler = context();
const storage = new Storage();
/** @type {any} Emscripten's file system. */
let system;

/** What Python may ask of the browser. */
const browser = {
  /** @type {(text: string, font: string) => number} */
  measure(text, font) {
    ruler.font = font;
    return ruler.measureText(text).width;
  },
  /** @type {(text: string, buffers: Uint8Array[]) => Uint8ClampedArray} */
  pixels(text, buffers) {
    const sheet = context();
    new Painter(sheet).paint({ text, buffers });
    return sheet.getImageData(0, 0, sheet.canvas.width, sheet.canvas.height).data;
  },
  /** @type {(file: File, path: string) => boolean} */
  copyIn(file, path) {
    try {
      const contents = new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
      system.writeFile(path, contents, { canOwn: true });
      return true;
    } catch {
      return false;
    }
  },
  /** @type {(path: string, name: string) => void} */
  download(path, name) {
    const type = "application/octet-stream"; // or a browser may add a suffix of its own
    self.postMessage({ download: new File([system.readFile(path)], name, { type }) });
  },
  /** @param {string} [work] The file that holds the open runs. */
  store(work) {
    storage
      .store(() => self.postMessage({ stored: work }))
      .catch(async (error) => {
        const state = error?.name === "QuotaExceededError" ? "is full" : "is closed to this page";
        (await started).note_storage_failure(`The browser’s storage ${state}.`);
      });
  },
};

async function start() {
  const [pyodide] = await Promise.all([startPython(), loadFonts(self.fonts)]);
  system = pyodide.FS;
  await storage.mount(system);
  return pyodide.pyimport("learnscope.ui.backends.page.main").Page(browser);
}

const started = start();

/** @type {Record<string, (page: any, ...values: any[]) => unknown>} */
const offered = {
  begin: (page, address, { work, isOwn }) => page.begin(address, work, isOwn),
  followLink: (page, address) => page.follow_link(address),
  followSystem: (page, isDark) => page.follow_system(isDark),
  receive: (page, files) => page.receive(files),
  answer(page, request) {
    const [state, text, buffers] = page.answer(JSON.stringify(request));
    return { state: JSON.parse(state), picture: text ? { text, buffers } : null };
  },
  report: async (page) => JSON.parse(await new Promise((give, fail) => page.report(give, fail))),
};

self.onmessage = async ({ data: { name, values }, ports: [port] }) => {
  try {
    port.postMessage({ result: await offered[name](await started, ...values) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
