// The first script. It says what is missing, or else loads page.js. It is not a module, and uses
// nothing new, so that it runs in an old browser too, and from a file.

(() => {
  // The smallest WebAssembly module that uses a vector (SIMD) instruction.
  const WITH_SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";
  const UPDATE = "Use a recent Chrome, Edge, Firefox or Safari.";

  function obstacle() {
    if (location.protocol === "file:") {
      return "A browser cannot run this page from a file. Put the whole folder on a web host, or run “make serve”.";
    }
    if (self.origin === "null") {
      return "This frame is too restricted. Add allow-same-origin to its sandbox, or open the page in a tab of its own.";
    }
    if (typeof WebAssembly !== "object") {
      return `This page needs WebAssembly, which is missing or turned off in this browser. ${UPDATE}`;
    }
    if (!WebAssembly.validate(Uint8Array.from(atob(WITH_SIMD), (byte) => byte.charCodeAt(0)))) {
      return `This page needs WebAssembly’s vector instructions (SIMD), which this browser lacks. ${UPDATE}`;
    }
    if (!("DecompressionStream" in self && "OffscreenCanvas" in self)) {
      return `This browser is too old for this page. ${UPDATE}`;
    }
    return "";
  }

  /** @type {(advice: string, detail: string) => void} */
  function fail(advice, detail) {
    const [heading, first, second] = document.querySelectorAll("#problem > *");
    if (!heading || heading.textContent) return; // it has loaded, or has failed already
    heading.textContent = "learnscope could not start";
    first.textContent = advice;
    second.textContent = detail.trim().split("\n").slice(-1)[0]; // a traceback ends with its point
    for (const progress of document.querySelectorAll("#progress")) progress.remove();
  }

  /** @param {unknown} reason */
  function failToLoad(reason) {
    const advice =
      "Check the connection and reload the page. If that does not help, tell whoever published it: a file may be missing.";
    fail(advice, String(reason));
  }

  /**
   * Until page.js is there to take them, dropped files are held, and then dropped on it.
   * @param {HTMLScriptElement} script
   */
  function holdDropsFor(script) {
    const held = new DataTransfer();
    /** @param {DragEvent} event */
    const hold = (event) => {
      event.preventDefault();
      for (const file of event.dataTransfer?.files ?? []) held.items.add(file);
    };
    window.addEventListener("dragover", hold);
    window.addEventListener("drop", hold);
    script.onload = () => {
      window.removeEventListener("dragover", hold);
      window.removeEventListener("drop", hold);
      if (held.files.length) dispatchEvent(new DragEvent("drop", { dataTransfer: held }));
    };
  }

  if (obstacle()) {
    fail(obstacle(), "");
    return;
  }
  addEventListener("error", (event) => failToLoad(event.message));
  addEventListener("unhandledrejection", (event) => failToLoad(event.reason));
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  // The first begins the downloads, while the second still fetches its own imports.
  for (const name of ["progress.js", "../page.js"]) {
    const script = document.createElement("script");
    script.type = "module";
    script.src = new URL(name, here).href;
    script.onerror = () => failToLoad("A script could not be downloaded.");
    if (name === "../page.js") holdDropsFor(script);
    document.head.append(script);
  }
})();
