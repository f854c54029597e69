// Pyodide, with packages that come in parts. Every file is there from the start, but empty.
// Opening one decompresses its part, which is fetched first unless it was foreseen.

import { entriesOf, unpacked } from "./archive.js";
import { free } from "./bytes.js";

/** @import { Bytes } from "./bytes.js" */
/** @import { Program } from "./types.d.ts" */

const HOME = "/home/pyodide";
const isBytecode = (/** @type {string} */ path) => path.endsWith(".pyc");
const isLibrary = (/** @type {string} */ path) => path.endsWith(".so");

export class Python {
  /** @type {Map<string, string>} */ partOf = new Map(); // for each file that is still empty
  /** @type {Map<string, Promise<void>>} */ fetching = new Map();
  /** @type {Map<string, Bytes>} */ held = new Map(); // parts, still compressed
  /** @type {Map<string, Map<string, Bytes>>} */ open = new Map(); // parts, with their files
  /** @type {Set<string>} */ used = new Set();
  /** @type {any} */ pyodide;

  /**
   * @param {Program} program
   * @param {(file: string) => string} locate
   * @param {(address: string) => Promise<Bytes>} read
   * @param {(address: string) => Bytes} readNow
   */
  constructor(program, locate, read, readNow) {
    this.locate = locate;
    this.read = read;
    this.readNow = readNow;
    this.started = this.start(program);
  }

  /** @param {Program} program */
  async start({ runtime, stdlib, indexes }) {
    const lists = Promise.all(indexes.map((file) => this.read(this.locate(file)).then(unpacked)));
    lists.catch(() => {}); // it is awaited below
    const { loadPyodide } = await import(this.locate(`${runtime}pyodide.mjs`));
    this.pyodide = await loadPyodide({
      ...(stdlib ? { stdLibURL: this.locate(stdlib) } : {}),
      // The compiled packages have no docstrings, and some of them must know it.
      env: { HOME, MPLBACKEND: "agg", ...(stdlib ? { PYTHONOPTIMIZE: "2" } : {}) },
    });
    const { FS, PATH } = this.pyodide;
    const folders = new Set();
    for (const [[part, paths]] of (await lists).flat()) {
      for (const path of paths) {
        const folder = path.slice(0, path.lastIndexOf("/"));
        if (!folders.has(folder)) FS.mkdirTree(folder);
        folders.add(folder);
        FS.create(path);
        this.partOf.set(path, part);
      }
    }
    const { open, readFile } = FS;
    /** @param {string} path */
    const whole = (path) => PATH.normalize(path.startsWith("/") ? path : `${FS.cwd()}/${path}`);
    FS.open = (/** @type {unknown} */ path, /** @type {unknown[]} */ ...rest) => {
      if (typeof path === "string") this.fill(whole(path));
      return open(path, ...rest);
    };
    // A library's file stays empty, since C's dlopen copies it into Python's memory for good.
    // Finding nothing there, the linker reads it from JavaScript.
    FS.readFile = (/** @type {string} */ path, /** @type {unknown[]} */ ...rest) => {
      const part = isLibrary(path) && this.partOf.get(whole(path));
      return part ? this.filesOf(part).get(whole(path)) : readFile(path, ...rest);
    };
  }

  /** A linked library is not read again, and most bytecode is either imported by now or never. */
  shed() {
    for (const [part, files] of this.open) {
      for (const path of [...files.keys()].filter(isBytecode)) {
        this.pyodide.FS.truncate(path, 0);
        this.partOf.set(path, part);
      }
      const [anyFile] = files.values();
      free(anyFile);
    }
    this.open.clear();
  }

  /** Where nothing was compiled beforehand. @param {string[]} imports */
  async loadWheels(imports) {
    /** @type {string[]} */ const errors = []; // Pyodide would only log them
    const code = imports.map((name) => `import ${name}`).join("\n");
    const errorCallback = (/** @type {string} */ error) => errors.push(error);
    await this.pyodide.loadPackagesFromImports(code, { errorCallback });
    if (errors.length) throw new Error(errors.join(" "));
  }

  /** @param {string} path */
  fill(path) {
    const part = this.partOf.get(path);
    if (!part || isLibrary(path)) return;
    for (const [name, content] of this.filesOf(part)) {
      if (isLibrary(name) || !this.partOf.delete(name)) continue;
      const own = isBytecode(name) ? content : content.slice();
      this.pyodide.FS.writeFile(name, own, { canOwn: true });
    }
  }

  /** They share one buffer, which lasts until `shed`. @param {string} part */
  filesOf(part) {
    const files = this.open.get(part) ?? new Map(entriesOf(this.decompressed(part)));
    this.open.set(part, files);
    this.used.add(part);
    if (files.size === 1 && ![...files.keys()].some(isBytecode)) this.held.delete(part);
    return files;
  }

  /** @type {(part: string) => Bytes} */
  decompressed(part) {
    // Python waits for this, and the browser cannot decompress without letting it go on.
    // Python's zlib can, once we take back the lock that Python gave up to open the file.
    // We take it first, since WebKit may free Python's objects during the wait.
    const lock = this.pyodide._module._PyGILState_Ensure();
    const compressed = this.held.get(part) ?? this.readNow(this.locate(part));
    this.held.set(part, compressed);
    const size = new DataView(compressed.buffer).getUint32(compressed.length - 4, true); // gzip's
    const file = this.pyodide.toPy(compressed);
    const plain = this.pyodide.pyimport("zlib").decompress(file, 31, size);
    const bytes = plain.toJs();
    for (const proxy of [file, plain]) proxy.destroy();
    this.pyodide._module._PyGILState_Release(lock);
    return bytes;
  }

  /** Fetch these parts, so that Python need not wait for each in turn. @param {string[]} parts */
  async foresee(parts) {
    for (const part of parts.filter((one) => !this.fetching.has(one) && !this.used.has(one))) {
      const arriving = this.read(this.locate(part)).then((file) => void this.held.set(part, file));
      this.fetching.set(part, arriving);
    }
    await Promise.all(parts.map((part) => this.fetching.get(part)));
  }
}
