// One canvas that shows the program, wherever its Python runs: it asks for frames and paints them.
// A web page may hold several, so it keeps to its own element.

import { commonErrands, runErrands } from "./errands.js";
import { listenToKeys } from "./keys.js";
import { Mirror } from "./mirror.js";
import { Pace } from "./pace.js";
import { Painter } from "./painter.js";
import { listenToPointer } from "./pointer.js";

/**
 * @typedef {object} Surface What there is to read and to work. It comes when it may have changed.
 * @property {import("./mirror.js").Section[]} sections
 * @property {{box: import("./mirror.js").Box, zooms: boolean}[]} wheels Where the wheel is used.
 * @property {string[]} keys Those that are used.
 * @property {string | null} focus
 * @property {string} message
 * @property {{id: string, text: string, touched: boolean} | null} editor
 * @property {{size: number, ink: string, paper: string, accent: string}} look Of a text field.
 */

/**
 * @typedef {{type: string, [detail: string]: unknown}} InputEvent
 * @typedef {{size: [number, number], density: number, events: InputEvent[]}} Request
 * @typedef {{wait: number, surface?: Surface, [part: string]: any}} State
 * @typedef {{state: State, picture: import("./painter.js").Packet | null}} Reply
 */

/** @param {InputEvent} event */
const acts = (event) => event.type !== "move" && event.type !== "leave";

export class View {
  /** @type {InputEvent[]} */
  events = [];
  /** @type {InputEvent[]} Those that are with Python. */
  unanswered = [];
  /**
   * Each is told of the state after every reply.
   * @type {((state: State) => void)[]}
   */
  followers = [];
  /** @type {Surface | undefined} */
  surface;
  /** @type {ResizeObserverSize | undefined} The canvas in real pixels, if the browser tells. */
  exactSize;
  closing = new AbortController();
  /** @type {(text: string) => void} For several lines of text, as from a spreadsheet. */
  onPastedRows = () => {};

  /**
   * @param {HTMLElement} element What it fills.
   * @param {(request: Request) => Promise<Reply>} ask See ui/backends/browser/remote.py.
   */
  constructor(element, ask) {
    this.ask = ask;
    this.root = element.appendChild(document.createElement("div"));
    this.root.style.cssText = `position: relative; width: 100%; height: 100%; overflow: clip;
      outline: none; touch-action: none; -webkit-tap-highlight-color: transparent`;
    this.root.tabIndex = 0;
    this.root.setAttribute("role", "group");
    this.root.setAttribute("aria-label", "learnscope");
    this.canvas = this.root.appendChild(document.createElement("canvas"));
    this.canvas.style.cssText = "position: absolute; width: 100%; height: 100%";
    this.canvas.setAttribute("aria-hidden", "true");
    const context = this.canvas.getContext("2d", { alpha: false });
    this.painter = new Painter(/** @type {CanvasRenderingContext2D} */ (context));
    this.painter.onDecoded = () => this.send({ type: "redraw" });
    this.pace = new Pace(this.root);
    this.mirror = new Mirror(this);
    this.resizes = new ResizeObserver(([entry]) => {
      this.exactSize = entry.devicePixelContentBoxSize?.[0];
      this.wake();
    });
    this.resizes.observe(this.canvas);
    this.followers.push(runErrands(commonErrands(element)));
    listenToKeys(this);
    listenToPointer(this);
  }

  /** @param {InputEvent} event */
  send(event) {
    this.events.push(event);
    if (acts(event)) this.root.dataset.state = "asking";
    this.wake();
  }

  /** Ask for a frame soon, even with no input. */
  wake() {
    this.pace.wake();
  }

  /** Take the keyboard. */
  focus() {
    this.root.focus({ preventScroll: true });
  }

  /** Whether it has the keyboard, or will when its window has. */
  get hasFocus() {
    const scope = /** @type {Document | ShadowRoot} */ (this.root.getRootNode());
    return this.root.contains(scope.activeElement);
  }

  get closed() {
    return this.closing.signal.aborted;
  }

  close() {
    this.closing.abort();
    this.pace.observer.disconnect();
    this.resizes.disconnect();
    this.root.remove();
    this.wake();
  }

  /** Whether the program has answered all that the user has done. */
  get isSettled() {
    return !this.events.some(acts) && !this.unanswered.some(acts);
  }

  /** One request is out at a time, so a slow frame never builds up a queue. */
  async run() {
    /** @type {Promise<Reply> | null} */
    let early = null;
    while (!this.closed) {
      if (!early) await this.pace.nextFrame();
      if (!early && (this.closed || !this.pace.isInSight)) continue;
      /** @type {Reply} */
      const { state, picture } = await (early ?? this.request());
      this.unanswered = [];
      if (state.surface) this.show(state.surface);
      for (const follow of this.followers) follow(state);
      if (this.isSettled) this.root.dataset.state = state.wait > 0 ? "resting" : "moving";
      // When time is short, Python draws the next frame while this one is painted.
      early = state.wait === 0 && this.pace.hurries(this.painter.lastTook) ? this.request() : null;
      if (picture) this.painter.paint(picture);
      if (state.wait > 0 && !this.events.length) await this.pace.rest(state.wait);
    }
  }

  request() {
    this.unanswered = this.events.splice(0);
    return this.ask({ size: this.size(), density: devicePixelRatio, events: this.unanswered });
  }

  /**
   * In real pixels. One too many or too few would blur the whole picture.
   * @returns {[number, number]}
   */
  size() {
    const { width, height } = this.canvas.getBoundingClientRect();
    /** @type {(length: number, exact?: number) => number} */
    const real = (length, exact = Number.NaN) => {
      const estimate = length * devicePixelRatio;
      return Math.abs(exact - estimate) <= 1 ? exact : Math.round(estimate);
    };
    return [real(width, this.exactSize?.inlineSize), real(height, this.exactSize?.blockSize)];
  }

  /** @param {Surface} surface */
  show(surface) {
    this.surface = surface;
    this.mirror.update(surface);
  }
}
