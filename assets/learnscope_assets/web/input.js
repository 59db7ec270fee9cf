// From a browser's events to those of ui/events.py.

/** @param {import("./view.js").View} view */
export function listen(view) {
  const canvas = view.canvas;
  /** @param {MouseEvent} event */
  const place = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return {
      x: (event.clientX - left) * devicePixelRatio,
      y: (event.clientY - top) * devicePixelRatio,
    };
  };
  canvas.addEventListener("pointermove", (event) => view.send({ type: "move", ...place(event) }));
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    view.send({ type: "press", button: event.button + 1, ...place(event) });
  });
  canvas.addEventListener("pointerup", (event) => view.send({ type: "release", ...place(event) }));
  canvas.addEventListener("pointerleave", () => view.send({ type: "leave" }));
}
