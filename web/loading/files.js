// Python's files. All are there from the start, by name and size, and a part's contents are
// fetched when one of its files is first opened. So no Python knows that anything is fetched.

import { gunzipSync } from "../vendor/fflate.js";
import { download, downloadNow } from "./downloads.js";

/** @typedef {import("./downloads.js").Part} Part */
/** @typedef {Record<string, [path: string, size: number][]>} Listing Each part's files. */

const NETWORK_UNREACHABLE = 40; // Emscripten's ENETUNREACH, which Python raises as an OSError

export class Files {
  /** @type {Map<object, Part>} The part that each file is still waiting for. */
  #awaited = new Map();
  /** @type {Map<Part, any[]>} */
  #nodes = new Map();
  /** @type {Map<Part, Uint8Array>} Downloaded, and not yet unpacked. */
  #packed = new Map();
  /** @type {Map<string, object>} */
  #folders = new Map();
  /** @type {any} */
  #system;

  /**
   * @param {any} system Emscripten's file system.
   * @param {Part[]} parts
   * @param {Listing} listing
   */
  attach(system, parts, listing) {
    this.#system = system;
    for (const part of parts) this.#list(part, listing[part.address]);
    const open = system.open;
    system.open = (/** @type {unknown[]} */ ...request) => {
      const opened = open(...request);
      const part = this.#awaited.get(opened.node);
      try {
        if (part) this.fill(part, gunzipSync(this.#packed.get(part) ?? downloadNow(part.address)));
      } catch {
        this.#packed.delete(/** @type {Part} */ (part));
        system.close(opened);
        throw new system.ErrnoError(NETWORK_UNREACHABLE);
      }
      return opened;
    };
  }

  /** @param {string} path */
  #folder(path) {
    if (!this.#folders.has(path)) {
      this.#system.mkdirTree(path);
      this.#folders.set(path, this.#system.lookupPath(path).node);
    }
    return /** @type {any} */ (this.#folders.get(path));
  }

  /**
   * @param {Part} part
   * @param {Listing[string]} files
   */
  #list(part, files) {
    const readOnlyFile = 0o100555;
    const nodes = files.map(([path, size]) => {
      const slash = path.lastIndexOf("/");
      const folder = this.#folder(path.slice(0, slash));
      const node = folder.node_ops.mknod(folder, path.slice(slash + 1), readOnlyFile, 0);
      node.usedBytes = size;
      this.#awaited.set(node, part);
      return node;
    });
    this.#nodes.set(part, nodes);
  }

  /**
   * @param {Part} part
   * @param {Uint8Array} contents Its files, end to end.
   */
  fill(part, contents) {
    const nodes = this.#nodes.get(part);
    if (!nodes) return; // it is filled already
    const size = nodes.reduce((sum, node) => sum + node.usedBytes, 0);
    if (contents.length !== size) throw new Error(`${part.address} is damaged.`);
    let start = 0;
    for (const node of nodes) {
      node.contents = contents.subarray(start, start + node.usedBytes);
      start += node.usedBytes;
      this.#awaited.delete(node);
    }
    this.#nodes.delete(part);
    this.#packed.delete(part);
  }

  /** So that this tab stays whole if the network goes, or a new release replaces this one. */
  async fetchTheRest() {
    for (const part of this.#nodes.keys()) {
      if (part.when !== "later") continue;
      try {
        const response = await download(part.address);
        this.#packed.set(part, new Uint8Array(await response.arrayBuffer()));
      } catch {
        // It is tried again if it is needed.
      }
    }
  }
}
