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
    let now = performance.now();
    // A frame that is late does not wait for the screen as well. A hidden tab has no refreshes.
    const isLate = now > this.due && !document.hidden;
    if (!isLate) {
      do now = await new Promise(requestAnimationFrame);
      while (now < this.due - JITTER);
    }
    this.due = now - this.due > FRAME ? now + FRAME : Math.max(this.due, now - FRAME / 2) + FRAME;
  }
}
