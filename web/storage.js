// Keeps one folder of Python's files in the browser's storage. See ui/backends/page/keeping.py.
// A stored file's contents stay out of memory until Python reads them.

/** @typedef {{path: string, written: number, contents: Blob}} StoredFile */

export const KEPT_FOLDER = "/kept";
/** A file that is half written, or a claim that would outlast its tab. */
const PASSING = /\.(part|held)$/;
/** The one file that every tab writes, and so must hear of. */
const PREFERENCES = `${KEPT_FOLDER}/learnscope/look.json`;
/** Another site on the same host has its own lessons and tables. */
const NAME = `learnscope ${new URL("..", import.meta.url).pathname}`;
const PATIENCE_MS = 10_000;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
    setTimeout(() => reject(new Error("The storage does not answer.")), PATIENCE_MS);
  });
}

export class Storage {
  /** @type {Map<string, StoredFile>} The files as they were last loaded or looked at. */
  #known = new Map();
  /** @type {Map<string, StoredFile>} Those that the storage has. It may have refused others. */
  #stored = new Map();
  #lastTurn = Promise.resolve();
  /** @type {any} Emscripten's file system. */
  #system;
  #database = openDatabase();
  #loaded = this.#transact("readonly", (files) => files.getAll()).catch(() => []);
  /** @type {BroadcastChannel | undefined} */
  #otherTabs;

  /** @param {any} system Emscripten's file system, which gets the stored files. */
  async mount(system) {
    this.#system = system;
    system.mkdirTree(KEPT_FOLDER);
    for (const file of await this.#loaded) this.#add(file);
    try {
      this.#otherTabs = new BroadcastChannel(NAME);
      this.#otherTabs.onmessage = ({ data }) => this.#add(data);
    } catch {
      // Firefox forbids it wherever it forbids storage.
    }
  }

  /**
   * Store what has changed. Only files that this tab wrote or deleted are touched.
   * @param {() => void} announce Called once the storage has every file.
   */
  async store(announce) {
    const paths = this.#filesIn(KEPT_FOLDER).filter((path) => !PASSING.test(path));
    const changed = paths.flatMap((path) => this.#takeChange(path) ?? []);
    const gone = [...this.#known.keys()].filter((path) => !paths.includes(path));
    for (const path of gone) this.#known.delete(path);
    for (const file of this.#known.values()) this.#unload(file);
    for (const file of changed) if (file.path === PREFERENCES) this.#otherTabs?.postMessage(file);
    const wanted = new Map(this.#known);
    const turn = this.#lastTurn.then(() => this.#catchUp(wanted, announce));
    this.#lastTurn = turn.catch(() => {});
    await turn;
  }

  /**
   * The page may be reloaded at any moment, so old work goes only after it has heard of the new.
   * @param {Map<string, StoredFile>} wanted
   * @param {() => void} announce
   */
  async #catchUp(wanted, announce) {
    const owed = [...wanted.values()].filter((file) => file !== this.#stored.get(file.path));
    await this.#transact("readwrite", (files) => {
      for (const file of owed) files.put(file);
    });
    for (const file of owed) this.#stored.set(file.path, file);
    announce();
    const gone = [...this.#stored.keys()].filter((path) => !wanted.has(path));
    if (!gone.length) return;
    await this.#transact("readwrite", (files) => {
      for (const path of gone) files.delete(path);
    });
    for (const path of gone) this.#stored.delete(path);
  }

  /** @param {string} path */
  #takeChange(path) {
    const written = this.#system.stat(path).mtime.getTime();
    if (written === this.#known.get(path)?.written) return null;
    const file = { path, written, contents: new Blob([this.#system.readFile(path)]) };
    this.#known.set(path, file);
    return file;
  }

  /** @param {StoredFile} file */
  #add(file) {
    this.#system.mkdirTree(file.path.slice(0, file.path.lastIndexOf("/")));
    this.#system.writeFile(file.path, "");
    this.#system.utime(file.path, file.written, file.written);
    this.#known.set(file.path, file);
    this.#stored.set(file.path, file);
    this.#unload(file);
  }

  /** @param {StoredFile} file */
  #unload({ path, contents }) {
    const { node } = this.#system.lookupPath(path);
    /** @type {Uint8Array | undefined} */
    let bytes;
    node.usedBytes = contents.size;
    Object.defineProperty(node, "contents", {
      configurable: true,
      get: () => {
        bytes ??= this.#read(contents);
        return bytes;
      },
      set: (written) => {
        bytes = written;
      },
    });
  }

  /** @param {Blob} contents */
  #read(contents) {
    const inputOutputError = 29; // Emscripten's EIO, which Python raises as an OSError
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(contents));
    } catch {
      throw new this.#system.ErrnoError(inputOutputError);
    }
  }

  /**
   * @param {string} folder
   * @returns {string[]}
   */
  #filesIn(folder) {
    /** @type {string[]} */
    const names = this.#system.readdir(folder);
    return names
      .filter((name) => name !== "." && name !== "..")
      .map((name) => `${folder}/${name}`)
      .flatMap((path) =>
        this.#system.isDir(this.#system.stat(path).mode) ? this.#filesIn(path) : path,
      );
  }

  /**
   * All of it is done, or none.
   * @param {IDBTransactionMode} mode
   * @param {(files: IDBObjectStore) => any} work It may return a request, whose result is wanted.
   * @returns {Promise<StoredFile[]>}
   */
  async #transact(mode, work) {
    const transaction = (await this.#database).transaction("files", mode);
    const request = work(transaction.objectStore("files"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
