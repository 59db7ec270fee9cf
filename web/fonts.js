// Both threads need the font: one measures text, and the other paints it.

/** @param {FontFaceSet} fonts */
export async function loadFonts(fonts) {
  const faces = Object.entries({ 400: "Regular", 600: "SemiBold" }).map(([weight, name]) => {
    const address = new URL(`fonts/Inter-${name}.otf`, import.meta.url);
    return new FontFace("learnscope-inter", `url(${address})`, { weight }).load();
  });
  for (const face of await Promise.all(faces)) fonts.add(face);
}
