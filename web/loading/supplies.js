// Downloads, unpacks and compiles what Python needs in order to start. This is done on the page's
// thread, which has nothing else to do yet, so that the worker can be starting Python meanwhile.

import { download, unpack } from "./downloads.js";

/**
 * @typedef {import("./downloads.js").Part} Part
 * @typedef {import("./files.js").Listing} Listing
 * @typedef {{address: string, bytes: Uint8Array<ArrayBuffer>}} Unpacked
 *
 * @typedef {object} Interpreter
 * @property {WebAssembly.Module} module
 * @property {Blob} runtime The JavaScript around the module.
 * @property {Unpacked} standard What the start needs of the standard library.
 * @property {Part[]} parts
 * @property {Listing} listing
 * @property {any} platform
 */

/**
 * Python would compile each library on its own thread, as it imports it. A browser that has
 * compiled the same bytes already, and still holds the result, takes that instead.
 * @type {Promise<unknown>[]}
 */
const libraries = [];

/**
 * The interpreter comes apart from the program, since it can start without it.
 * @param {(arrived: number, total: number) => void} onProgress In bytes.
 * @returns {Promise<{interpreter: Promise<Interpreter>, program: Promise<Unpacked[]>}>}
 */
export async function fetchSupplies(onProgress) {
  /** @type {Record<"module" | "runtime" | "listing", Part> & {platform: any, parts: Part[]}} */
  const contents = await (await download("contents.json")).json();
  const { parts, platform } = contents;
  const first = parts.filter((part) => part.when === "interpreter");
  const rest = parts.filter((part) => part.when === "start");
  const all = [contents.module, contents.runtime, contents.listing, ...first, ...rest];
  const total = all.reduce((sum, part) => sum + part.bytes, 0);
  let arrived = 0;

  /** @param {Part} part */
  async function get(part) {
    const bytes = await unpack(part, (count) => {
      arrived += count;
      onProgress(arrived, total);
    });
    return { address: part.address, bytes };
  }

  const interpreter = Promise.all([
    get(contents.module).then(({ bytes }) => WebAssembly.compile(bytes)),
    get(contents.runtime).then(({ bytes }) => new Blob([bytes], { type: "text/javascript" })),
    get(contents.listing).then(({ bytes }) => new Response(bytes).json()),
    get(first[0]),
  ]).then(([module, runtime, listing, standard]) => {
    return { module, runtime, listing, standard, parts, platform };
  });
  const program = Promise.all(
    rest.map(async (part) => {
      const [unpacked, { listing }] = await Promise.all([get(part), interpreter]);
      compileLibraries(unpacked.bytes, listing[part.address]);
      return unpacked;
    }),
  );
  return { interpreter, program };
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {Listing[string]} files
 */
function compileLibraries(bytes, files) {
  let start = 0;
  for (const [path, size] of files) {
    if (path.endsWith(".so"))
      libraries.push(WebAssembly.compile(bytes.subarray(start, start + size)));
    start += size;
  }
}
