// A view while it is the live one: it asks the kernel for frames, and sends back still pictures.

import { View } from "../web/view.js";
import { Line } from "./line.js";
import { addFonts, hasFonts, notebookIsDark, watchTheme } from "./surroundings.js";

const HEARTBEAT_MS = 20000;
const STILL_WHEN_IDLE_MS = 1000;
const STILL_WHEN_PLAYING_MS = 10000;

export class Live {
  /** @type {View | null} */
  view = null;
  playing = false;
  stillTimer = 0;
  lastStill = "";

  /** @param {import("./output.js").Output} output */
  constructor(output) {
    this.output = output;
    this.line = new Line(output.model);
    this.line.onDelay = (isLate) => output.showDelay(isLate);
    this.line.onNews = (news) => {
      if (news.news === "changed") this.redraw();
      else if (this.view && news.by !== this.line.viewer) output.stop(news.stopped);
    };
    this.themeWatcher = watchTheme(() => this.redraw());
    this.heartbeat = setInterval(() => {
      if (this.playing) this.line.tell({ type: "heartbeat" });
    }, HEARTBEAT_MS);
  }

  async run() {
    const { buffers } = await this.line.ask({ type: "hello", needsFonts: !hasFonts() });
    await addFonts(buffers);
    if (this.output.live !== this) return;
    this.view = new View(this.output.openStage(), (request) => this.ask(request));
    const canvas = this.view.canvas;
    canvas.style.visibility = "hidden"; // it is black until it has been painted
    this.view.followers.push(() => canvas.style.removeProperty("visibility"));
    if (this.output.frame.contains(document.activeElement)) this.view.focus();
    await this.view.run();
  }

  redraw() {
    this.view?.send({ type: "redraw" });
  }

  /**
   * It is never answered once this view has stopped.
   * @param {import("../web/view.js").Request} request
   * @returns {Promise<import("../web/view.js").Reply>}
   */
  async ask(request) {
    const question = { ...request, type: "frame", dark: notebookIsDark() };
    let answer = await this.line.ask(question);
    while (answer.later) answer = await this.line.ask(question);
    const { state, text, buffers, stopped } = answer;
    if (stopped) {
      this.output.stop(stopped);
      return new Promise(() => {});
    }
    const wasPlaying = this.playing;
    this.playing = state.playing;
    if (text && !(wasPlaying && this.playing && this.stillTimer)) this.planStill();
    return { state, picture: text ? { text, buffers } : null };
  }

  planStill() {
    clearTimeout(this.stillTimer);
    const delay = this.playing ? STILL_WHEN_PLAYING_MS : STILL_WHEN_IDLE_MS;
    this.stillTimer = window.setTimeout(() => this.sendStill(), delay);
  }

  /** For the saved notebook. */
  sendStill() {
    this.stillTimer = 0;
    const png = this.view?.canvas.toDataURL().split(",")[1];
    if (!png || png === this.lastStill) return;
    this.lastStill = png;
    this.line.tell({ type: "still", png });
  }

  /** Its canvas stays, with the last picture. */
  close() {
    if (this.view) this.output.stage.append(this.view.canvas);
    this.view?.close();
    this.line.close();
    this.themeWatcher.disconnect();
    clearInterval(this.heartbeat);
    clearTimeout(this.stillTimer);
  }
}
