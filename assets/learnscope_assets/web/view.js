// One canvas that shows the program, wherever its Python runs: it asks for frames and paints them.

import { commonErrands, runErrands } from "./errands.js";
import { listen } from "./input.js";
import { Painter } from "./painter.js";

/**
 * @typedef {{type: string, [detail: string]: unknown}} InputEvent
 * @typedef {{size: [number, number], density: number, events: InputEvent[]}} Request
 * @typedef {{wait: number, [part: string]: any}} State
 * @typedef {{state: State, picture: import("./painter.js").Packet | null}} Reply
 */

export class View {
  /** @type {InputEvent[]} */
  events = [];
  /**
   * Each is told of the state after every reply.
   * @type {((state: State) => void)[]}
   */
  followers = [];
  closed = false;
  wake = () => {};

  /**
   * @param {HTMLElement} element What it fills.
   * @param {(request: Request) => Promise<Reply>} ask See ui/backends/browser/remote.py.
   */
  constructor(element, ask) {
    this.ask = ask;
    this.canvas = element.appendChild(document.createElement("canvas"));
    this.canvas.style.cssText = "display: block; width: 100%; height: 100%; touch-action: none";
    const context = this.canvas.getContext("2d", { alpha: false });
    this.painter = new Painter(/** @type {CanvasRenderingContext2D} */ (context));
    this.painter.onDecoded = () => this.send({ type: "redraw" });
    new ResizeObserver(() => this.wake()).observe(element);
    listen(this);
    this.followers.push(runErrands(commonErrands(element)));
  }

  /** @param {InputEvent} event */
  send(event) {
    this.events.push(event);
    this.wake();
  }

  /** One request is out at a time, so a slow frame never builds up a queue. */
  async run() {
    while (!this.closed) {
      await new Promise(requestAnimationFrame);
      const density = devicePixelRatio;
      const { width, height } = this.canvas.getBoundingClientRect();
      const { state, picture } = await this.ask({
        size: [Math.round(width * density), Math.round(height * density)],
        density,
        events: this.events.splice(0),
      });
      if (picture) this.painter.paint(picture);
      for (const follow of this.followers) follow(state);
      if (state.wait > 0 && !this.events.length) {
        await new Promise((resolve) => {
          this.wake = () => resolve(null);
          setTimeout(this.wake, 1000 * state.wait);
        });
      }
    }
  }
}
