// One place in a notebook where a widget is shown: its stage, and the notices over it.

import { Live } from "./live.js";

const WAITING = "Waiting for the kernel. If it has been restarted, run this cell again.";
const NOTICE_STYLE = `position: absolute; left: 50%; top: 56px; transform: translateX(-50%);
  padding: 8px 14px; border: 0; border-radius: 8px; background: #161920; color: #fff;
  font: 13px learnscope-inter, sans-serif; outline: 1px solid #fff6`;

export class Output {
  /** @type {Live | null} */
  live = null;
  frame = document.createElement("div");
  stage = document.createElement("div");
  notice = document.createElement("button");
  hidingTheStill = document.createElement("style");

  /**
   * It has no height until the kernel answers, and until then the still picture shows.
   * @param {import("./line.js").Model} model
   * @param {HTMLElement} element
   */
  constructor(model, element) {
    this.model = model;
    this.frame.className = "learnscope";
    this.frame.style.cssText = "position: relative; width: 100%; overflow: hidden";
    this.notice.style.cssText = NOTICE_STYLE;
    this.notice.hidden = true;
    this.frame.append(this.hidingTheStill, this.stage, this.notice);
    element.style.width = "100%";
    element.append(this.frame);
    this.keepKeysFromTheNotebook();
    this.frame.addEventListener("click", () => {
      if (!this.live) this.start();
    });
    model.on("change:height", this.fit);
    window.addEventListener("pagehide", this.leave);
    this.start();
  }

  keepKeysFromTheNotebook() {
    this.frame.dataset.lmSuppressShortcuts = "true"; // JupyterLab listens before we do
    this.frame.addEventListener("keydown", (event) => event.stopPropagation());
  }

  start() {
    this.live = new Live(this);
    this.live.run();
  }

  openStage() {
    const stage = document.createElement("div");
    stage.style.cssText = "position: relative; height: 100%";
    this.stage.replaceWith(stage);
    this.stage = stage;
    this.hidingTheStill.textContent = `img.${this.model.get("_still_class")} { display: none }`;
    this.fit();
    return stage;
  }

  fit = () => {
    if (this.hidingTheStill.textContent) this.frame.style.height = `${this.model.get("height")}px`;
  };

  /** @param {boolean} isLate */
  showDelay(isLate) {
    if (isLate) this.notice.textContent = WAITING;
    this.notice.hidden = !isLate;
  }

  /** @param {string} reason */
  stop(reason) {
    this.live?.close();
    this.live = null;
    this.stage.inert = true;
    this.stage.style.opacity = "0.5";
    this.notice.textContent = reason;
    this.notice.hidden = false;
  }

  leave = () => this.stop("Click to go on.");

  close() {
    this.leave();
    this.model.off("change:height", this.fit);
    window.removeEventListener("pagehide", this.leave);
    this.frame.remove();
  }
}
