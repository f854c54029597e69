// The offline copy: fetched file by file, and put to use only once it is whole.

import { contentOf, downloaded } from "./bytes.js";
import { Mismatch, Store } from "./store.js";

/** @import { Copy, Release } from "./store.js" */

const AT_ONCE = 4;
const STALL_MS = 30_000;

/** @type {(release: Release, parts: string[]) => string[]} */
const namesOf = (release, parts) =>
  Object.keys(release.files).filter((name) => parts.includes(release.files[name][2]));

/** @type {(release: Release, parts: string[]) => number} */
export const sizeOf = (release, parts) =>
  namesOf(release, parts).reduce((sum, name) => sum + release.files[name][1], 0);

export class OfflineCopy {
  /** @type {Release | undefined} */ published;
  /** @type {Copy | undefined} */ wanted;
  /** @type {Copy | undefined} */ kept;
  /** @type {AbortController | undefined} */ fetching;
  /** @type {"network" | "room" | "mismatch" | undefined} */ trouble;
  /** Bytes of the wanted copy that are here. */ done = 0;

  /**
   * @param {URL} root
   * @param {() => void} changed
   */
  constructor(root, changed) {
    this.store = new Store(root);
    this.changed = changed;
  }

  /** Learn how things stand, and go on with a copy that is unfinished or out of date. */
  async resume(needsSize = false) {
    await this.#read();
    if (this.wanted) return this.keep(this.wanted.parts);
    if (!needsSize) return;
    this.published = await this.store.published(AbortSignal.timeout(STALL_MS)).catch(() => {
      this.trouble = "network";
      return undefined;
    });
    this.changed();
  }

  /** @param {string[]} parts */
  async keep(parts) {
    this.fetching?.abort();
    const fetching = new AbortController();
    const { signal } = fetching;
    this.fetching = fetching;
    this.trouble = undefined;
    this.changed();
    try {
      const patience = AbortSignal.timeout(STALL_MS);
      const release = await this.store.published(patience);
      signal.throwIfAborted();
      if (!release.id) throw new Error("The site has no list of its files.");
      this.published = release;
      this.wanted = { ...release, parts };
      await this.store.setNote("wanted", this.wanted);
      await this.#complete(this.wanted, signal);
    } catch (error) {
      if (signal.aborted) return;
      fetching.abort(); // the other files
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      this.trouble = isFull ? "room" : error instanceof Mismatch ? "mismatch" : "network";
    }
    if (this.fetching === fetching) this.fetching = undefined;
    await this.#read();
  }

  async remove() {
    this.fetching?.abort();
    this.fetching = this.trouble = undefined;
    for (const name of ["wanted", "kept"]) await this.store.setNote(name);
    await caches.delete(this.store.filesName);
    await this.resume(true);
  }

  async #read() {
    [this.wanted, this.kept] = await Promise.all(["wanted", "kept"].map((n) => this.store.note(n)));
    if (this.wanted) {
      const here = await this.store.keys();
      this.done = this.#lacking(this.wanted, here).done;
      // A browser that is short of room may have deleted files.
      if (this.kept && this.#lacking(this.kept, here).names.length) this.kept = undefined;
    }
    this.changed();
  }

  /** @type {(copy: Copy, here: Set<string>) => { names: string[], done: number }} */
  #lacking(copy, here) {
    const names = namesOf(copy, copy.parts).filter((name) => !here.has(this.store.key(copy, name)));
    const size = names.reduce((sum, name) => sum + copy.files[name][1], 0);
    return { names, done: sizeOf(copy, copy.parts) - size };
  }

  /** @type {(copy: Copy, signal: AbortSignal) => Promise<void>} */
  async #complete(copy, signal) {
    const { names, done } = this.#lacking(copy, await this.store.keys());
    this.done = done;
    const fetchInTurn = async () => {
      for (let name = names.pop(); name; name = names.pop()) {
        // Python, or another tab, may have fetched it meanwhile.
        if (await this.store.file(copy, name)) this.done += copy.files[name][1];
        else await this.#fetch(copy, name, signal);
        if (!(await this.#isStillWanted())) return;
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
    signal.throwIfAborted();
    const wanted = await this.store.note("wanted");
    if (wanted?.id !== copy.id || `${wanted.parts}` !== `${copy.parts}`) return;
    if (this.#lacking(copy, await this.store.keys()).names.length) {
      throw new Error("Files were deleted as they came.");
    }
    await this.store.setNote("kept", copy);
  }

  /** Another tab may have removed the copy. */
  async #isStillWanted() {
    return (await this.store.notes("wanted")).length > 0;
  }

  /** @type {(copy: Copy, name: string, signal: AbortSignal) => Promise<void>} */
  async #fetch(copy, name, signal) {
    /** @param {number} bytes */
    const hear = (bytes) => {
      this.done += bytes;
      this.changed();
    };
    // The hash in the address gets past a host's own caches.
    const request = await downloaded(this.store.key(copy, name), { signal, afresh: true, hear });
    if (request.status === 404) throw new Mismatch(name);
    await this.store.add(copy, name, contentOf(request), request.getResponseHeader("Content-Type"));
  }
}
