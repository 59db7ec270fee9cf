// What the page says if Python dies.

/** @param {unknown} reason */
export function showStopped(reason) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.style.cssText = `max-width: 28em; padding: 8px 28px 24px; border-radius: 12px;
    border: 1px solid var(--faint);
    background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, sans-serif;
    box-shadow: 0 0 0 100vmax #0008; overflow-wrap: anywhere`;
  /** @type {(tag: string, text: string) => HTMLElement} */
  const add = (tag, text) => {
    const element = dialog.appendChild(document.createElement(tag));
    element.textContent = text;
    return element;
  };
  add("h2", "learnscope has stopped");
  add("p", "It may have run out of memory. Reload the page to go on from the work that was kept.");
  const lastLine =
    (reason instanceof Error ? reason.message : String(reason)).trim().split("\n").at(-1) ?? "";
  add("p", lastLine).style.cssText = "color: var(--faint); font-size: 13px";
  const button = add("button", "Reload");
  button.style.cssText = `padding: 6px 20px; border: 0; border-radius: 8px; font: inherit;
    background: var(--blue); color: white; cursor: pointer`;
  button.addEventListener("click", () => location.reload());
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  dialog.showModal();
}
