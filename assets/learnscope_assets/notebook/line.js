// One view's line to the kernel. ui/backends/notebook/switchboard.py is the other end.

/**
 * @typedef {object} Model The part of anywidget's that is used.
 * @property {(name: string) => any} get
 * @property {(content: object) => void} send
 * @property {(event: string, listener: (...values: any[]) => void) => void} on
 * @property {(event: string, listener: (...values: any[]) => void) => void} off
 * @typedef {{buffers: Uint8Array[], [part: string]: any}} Answer
 */

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 30000;

export class Line {
  viewer = crypto.getRandomValues(new Uint32Array(2)).join("-");
  number = 0;
  retry = 0;
  /** @type {(answer: Answer) => void} */
  settle = () => {};
  /** @type {(news: Record<string, any>) => void} */
  onNews = () => {};
  /** @type {(isLate: boolean) => void} */
  onDelay = () => {};

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    model.on("msg:custom", this.hear);
  }

  /** @type {(message: Record<string, any>, buffers?: (DataView | ArrayBuffer)[]) => void} */
  hear = (message, buffers = []) => {
    if (message.news) {
      this.onNews(message);
    } else if (message.viewer === this.viewer && message.number === this.number) {
      clearTimeout(this.retry);
      this.onDelay(false);
      this.settle({ ...message, buffers: buffers.map(asBytes) });
    }
  };

  /** @param {object} message One that needs no answer. */
  tell(message) {
    try {
      this.model.send({ viewer: this.viewer, ...message });
    } catch {
      // There is no kernel. A question is asked again, and the user hears of the delay.
    }
  }

  /**
   * Again and again, ever more seldom, until it is answered.
   * @param {object} question
   * @returns {Promise<Answer>}
   */
  ask(question) {
    const number = ++this.number;
    /** @param {number} patience */
    const attempt = (patience) => {
      this.tell({ number, ...question });
      this.retry = window.setTimeout(() => {
        this.onDelay(true);
        attempt(Math.min(2 * patience, LONGEST_RETRY_MS));
      }, patience);
    };
    return new Promise((resolve) => {
      this.settle = resolve;
      attempt(FIRST_RETRY_MS);
    });
  }

  close() {
    clearTimeout(this.retry);
    this.model.off("msg:custom", this.hear);
    this.tell({ type: "goodbye" });
  }
}

/** @param {DataView | ArrayBuffer} buffer */
function asBytes(buffer) {
  if (!ArrayBuffer.isView(buffer)) return new Uint8Array(buffer);
  return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength);
}
