// What Python asks the browser to do. See ui/backends/browser/errands.py.

/** @typedef {Record<string, (details: any) => unknown>} Errands By name. */

/**
 * A follower for a `View`. It leaves any errand that it does not know to another follower.
 * @param {Errands} errands
 */
export function runErrands(errands) {
  return (/** @type {import("./view.js").State} */ state) => {
    for (const errand of state.errands ?? []) errands[errand.name]?.(errand);
  };
}

/**
 * @param {HTMLElement} element What the view fills.
 * @returns {Errands}
 */
export function commonErrands(element) {
  return {
    copy: ({ text }) => copy(text),
    async toggleFullscreen() {
      if (document.fullscreenElement) await document.exitFullscreen();
      else if (document.fullscreenEnabled) await element.requestFullscreen().catch(console.warn);
    },
  };
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page on plain http, or in another site's frame, is given no `navigator.clipboard`.
    if (!copyByCommand(text)) prompt("The browser keeps its clipboard shut. Copy this:", text);
  }
}

/** @param {string} text */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}
