// Python's files. All are there from the start, by name and size, and a part's contents are
// fetched when one of its files is first opened. So no Python knows that anything is fetched.

import { gunzipSync } from "../vendor/fflate.js";
import { download, downloadNow } from "./downloads.js";

/** @typedef {Record<string, [path: string, size: number][]>} Listing Each part's files. */

const NETWORK_UNREACHABLE = 40; // Emscripten's ENETUNREACH, which Python raises as an OSError
const READ_ONLY_FILE = 0o100555;

export class Files {
  /** @type {Map<object, string>} The address of the part that each empty file is waiting for. */
  #awaited = new Map();
  /** @type {Map<string, any[]>} The files of each part that is not yet unpacked. */
  #nodes = new Map();
  /** @type {Map<string, Uint8Array>} Parts that are downloaded, and not yet unpacked. */
  #packed = new Map();
  /** @type {string[]} */
  #later = [];

  /**
   * @param {any} system Emscripten's file system.
   * @param {import("./downloads.js").Part[]} parts
   * @param {Listing} listing
   */
  attach(system, parts, listing) {
    this.#later = parts.filter((part) => part.when === "later").map((part) => part.address);
    for (const { address } of parts) {
      const nodes = emptyFiles(system, listing[address]);
      this.#nodes.set(address, nodes);
      for (const node of nodes) this.#awaited.set(node, address);
    }
    const open = system.open;
    system.open = (/** @type {unknown[]} */ ...request) => {
      const opened = open(...request);
      const address = this.#awaited.get(opened.node);
      if (address && !this.#fetchNow(address)) {
        system.close(opened);
        throw new system.ErrnoError(NETWORK_UNREACHABLE);
      }
      return opened;
    };
  }

  /**
   * @param {string} address
   * @param {Uint8Array} contents The part's files, end to end.
   */
  fill(address, contents) {
    const nodes = this.#nodes.get(address) ?? [];
    const size = nodes.reduce((sum, node) => sum + node.usedBytes, 0);
    if (contents.length !== size) throw new Error(`${address} is damaged.`);
    let start = 0;
    for (const node of nodes) {
      node.contents = contents.subarray(start, start + node.usedBytes);
      start += node.usedBytes;
      this.#awaited.delete(node);
    }
    this.#nodes.delete(address);
  }

  /** So that this tab stays whole if the network goes, or a new release replaces this one. */
  async fetchTheRest() {
    for (const address of this.#later) {
      if (!this.#nodes.has(address)) continue;
      try {
        const response = await download(address);
        this.#packed.set(address, new Uint8Array(await response.arrayBuffer()));
      } catch {
        // It is tried again if it is needed.
      }
    }
  }

  /** @param {string} address */
  #fetchNow(address) {
    try {
      this.fill(address, gunzipSync(this.#packed.get(address) ?? downloadNow(address)));
      return true;
    } catch {
      return false;
    } finally {
      this.#packed.delete(address);
    }
  }
}

/**
 * @param {any} system
 * @param {Listing[string]} files
 */
function emptyFiles(system, files) {
  const folders = new Map(); // looking each one up afresh would be slow
  return files.map(([path, size]) => {
    const slash = path.lastIndexOf("/");
    const home = path.slice(0, slash);
    if (!folders.has(home)) {
      system.mkdirTree(home);
      folders.set(home, system.lookupPath(home).node);
    }
    const folder = folders.get(home);
    const node = folder.node_ops.mknod(folder, path.slice(slash + 1), READ_ONLY_FILE, 0);
    node.usedBytes = size;
    return node;
  });
}
