// What a widget needs of the notebook's document: its theme, and a font in it.

const FAMILY = "learnscope-inter";

export function notebookIsDark() {
  const { body, documentElement } = document;
  return (
    body.dataset.jpThemeLight === "false" ||
    ["vscode-dark", "vscode-high-contrast"].includes(body.dataset.vscodeThemeKind ?? "") ||
    documentElement.getAttribute("theme") === "dark" // Colab
  );
}

/** @param {() => void} onChange */
export function watchTheme(onChange) {
  const observer = new MutationObserver(onChange);
  const attributeFilter = ["data-jp-theme-light", "data-vscode-theme-kind", "theme"];
  observer.observe(document.body, { attributeFilter });
  observer.observe(document.documentElement, { attributeFilter });
  return observer;
}

export function hasFonts() {
  return [...document.fonts].some((face) => face.family.includes(FAMILY));
}

/** @param {Uint8Array[]} files The regular one, and then the bold. */
export async function addFonts(files) {
  const weights = ["400", "600"];
  const faces = files.map(
    (file, at) => new FontFace(FAMILY, file.slice(), { weight: weights[at] }),
  );
  await Promise.all(faces.map((face) => face.load()));
  for (const face of faces) document.fonts.add(face);
}
