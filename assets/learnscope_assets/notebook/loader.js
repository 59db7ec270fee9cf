// anywidget loads one module, from a blob, where a relative import leads nowhere. So the others come
// as text (ui/backends/notebook/shipping.py), and each is given a blob of its own here.

const RELATIVE_IMPORT = /^(import |(?:import|export|\}).* from )"(\.[^"]+)";$/gm;

/**
 * @param {Record<string, string>} sources By path.
 * @param {string} first
 */
async function load(sources, first) {
  /** @type {Map<string, string>} */
  const addresses = new Map();
  /** @type {(path: string) => string} */
  const addressOf = (path) => {
    const known = addresses.get(path);
    if (known) return known;
    const linked = sources[path].replace(RELATIVE_IMPORT, (_, start, relative) => {
      const imported = new URL(relative, `file://${path}`).pathname;
      return `${start}"${addressOf(imported)}";`;
    });
    const address = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
    addresses.set(path, address);
    return address;
  };
  const module = await import(addressOf(first));
  for (const address of addresses.values()) URL.revokeObjectURL(address);
  return module;
}

export default {
  /** @param {{model: import("./line.js").Model, el: HTMLElement}} widget */
  async render({ model, el }) {
    const { Output } = await load(model.get("_modules"), "/notebook/output.js");
    const output = new Output(model, el);
    return () => output.close();
  },
};
