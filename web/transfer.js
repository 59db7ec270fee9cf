// Files on their way in and out. See ui/backends/page/files.py.

/** @typedef {(files: File[]) => unknown} Receiver */

/**
 * Take the files that are dropped anywhere on the page.
 * @param {Receiver} receive
 */
export function takeDrops(receive) {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  window.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  window.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault(); // or the browser would leave the page for the file
    receive([...event.dataTransfer.files]);
  });
}

/**
 * Returns a function that shows the browser's picker.
 * @param {Receiver} receive
 */
export function makePicker(receive) {
  const input = document.body.appendChild(document.createElement("input"));
  input.type = "file"; // of any kind, since a table is known by its contents
  input.multiple = true;
  input.hidden = true;
  input.addEventListener("change", () => {
    if (input.files?.length) receive([...input.files]);
    input.value = ""; // so that the same file can be picked again
  });
  return () => input.click();
}

/** @param {File} file */
export function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000); // by when the browser has read it
}
