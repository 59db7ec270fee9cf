// The mouse, pen, wheel and fingers. ui/backends/browser/touch.py makes gestures of the fingers.

/** How much of each of a wheel event's units (pixels, lines, pages) makes a notch. */
const NOTCH = [100, 3, 1];
/** A trackpad's pinch comes as a wheel with Ctrl, in much smaller steps. */
const PINCH_NOTCH = 16;

/** @param {import("./view.js").View} view */
export function listenToPointer(view) {
  const root = view.root;
  /** @type {Map<number, [number, number]>} */
  const fingers = new Map();

  /**
   * In the canvas's real pixels.
   * @param {MouseEvent} event
   */
  function place(event) {
    const { left, top, width, height } = view.canvas.getBoundingClientRect();
    return {
      x: ((event.clientX - left) * view.canvas.width) / width,
      y: ((event.clientY - top) * view.canvas.height) / height,
    };
  }

  /** @param {PointerEvent} event */
  function touch(event) {
    const { x, y } = place(event);
    const cancelled = event.type === "pointercancel";
    if (cancelled || event.type === "pointerup") fingers.delete(event.pointerId);
    else fingers.set(event.pointerId, [x, y]);
    const moved = event.type === "pointermove";
    const message = { type: "touch", fingers: [...fingers.values()], moved, cancelled };
    const last = view.events.at(-1);
    if (moved && fingers.size > 1 && last?.moved) view.events.pop(); // a pinch zooms once a frame
    view.send(message);
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") return touch(event);
    if (event.button > 2) return; // Back and Forward
    if (!(event.target instanceof HTMLInputElement)) root.setPointerCapture(event.pointerId);
    view.send({ type: "press", button: event.button + 1, ...place(event) });
  });
  root.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") return touch(event);
    if (!event.buttons && view.events.at(-1)?.type === "move") view.events.pop();
    view.send({ type: "move", ...place(event) });
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    root.addEventListener(type, (event) => {
      if (event.pointerType === "touch") touch(event);
      else view.send({ type: "release", ...place(event) });
    });
  }
  root.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") view.send({ type: "leave" });
  });
  view.canvas.addEventListener("mousedown", (event) => {
    if (event.button === 1) event.preventDefault(); // it pans, and must not scroll as well
  });
  root.addEventListener("contextmenu", (event) => {
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    event.stopPropagation();
  });

  /** @param {WheelEvent} event */
  function wheel(event) {
    if (!view.hasFocus) return; // the user is scrolling past it
    const { left, top } = root.getBoundingClientRect();
    const x = event.clientX - left;
    const y = event.clientY - top;
    const region = view.surface?.wheels.find(
      ({ box }) => x >= box[0] && x < box[0] + box[2] && y >= box[1] && y < box[1] + box[3],
    );
    if (!region || (event.ctrlKey && !region.zooms)) return; // the browser scrolls, or zooms
    event.preventDefault();
    const notch = NOTCH[event.deltaMode]; // read first, or Firefox changes the units
    let turn = -event.deltaY / notch;
    if (event.ctrlKey) turn = Math.max(Math.min((turn * NOTCH[0]) / PINCH_NOTCH, 1), -1);
    const last = view.events.at(-1);
    if (last?.type === "wheel") {
      last.turn = Number(last.turn) + turn;
    } else {
      view.send({ type: "move", ...place(event) });
      view.send({ type: "wheel", turn });
    }
  }
  root.addEventListener("wheel", wheel, { passive: false });
}
