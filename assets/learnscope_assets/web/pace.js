// When a view may ask for its next frame.

const FRAME = 1000 / 60;
/** Milliseconds by which a screen's refresh may come early, and still count. */
const JITTER = 3;

export class Pace {
  due = 0;
  isInSight = true;
  /** Ends a rest. */
  wake = () => {};

  /** @param {HTMLElement} element */
  constructor(element) {
    this.observer = new IntersectionObserver((entries) => {
      this.isInSight = entries[entries.length - 1].isIntersecting;
      this.wake();
    });
    this.observer.observe(element);
  }

  /**
   * Until it is woken, or for that long.
   * @param {number} [seconds]
   * @returns {Promise<void>}
   */
  rest(seconds) {
    return new Promise((resolve) => {
      const timer = seconds === undefined ? undefined : setTimeout(resolve, 1000 * seconds);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** At most 60 times a second, whatever the screen's rate, and never while it is out of sight. */
  async nextFrame() {
    if (!this.isInSight) await this.rest();
    let now = await new Promise(requestAnimationFrame); // which a hidden tab never has
    while (now < this.due - JITTER) now = await new Promise(requestAnimationFrame);
    this.take(now);
  }

  /**
   * Whether the next frame must be asked for at once, as it would be late after painting.
   * @param {number} painting Milliseconds.
   */
  hurries(painting) {
    const now = performance.now();
    if (now + painting < this.due || document.hidden || !this.isInSight) return false;
    this.take(now);
    return true;
  }

  /** @param {number} now When a frame is asked for. Time lost in a stall is not made up for. */
  take(now) {
    this.due = Math.max(this.due, now - JITTER) + FRAME;
  }
}
