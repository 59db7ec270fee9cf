// Runs the program's Python, off the page's thread. See ui/backends/page/main.py.

import { loadFonts } from "./fonts.js";
import { startPython } from "./loading/python.js";
import { Painter } from "./painter.js";

const context = () =>
  /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
const ruler = context();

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
};

async function start() {
  const [pyodide] = await Promise.all([startPython(), loadFonts(self.fonts)]);
  return pyodide.pyimport("learnscope.ui.backends.page.main").Page(browser);
}

const started = start();

/** @type {Record<string, (page: any, ...values: any[]) => unknown>} */
const offered = {
  answer(page, request) {
    const [state, text, buffers] = page.answer(JSON.stringify(request));
    setTimeout(() => page.work()); // once the frame is on its way
    return { state: JSON.parse(state), picture: text ? { text, buffers } : null };
  },
  report: (page) => JSON.parse(page.report()),
};

self.onmessage = async ({ data: { name, values }, ports: [port] }) => {
  try {
    port.postMessage({ result: await offered[name](await started, ...values) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
