// The site's files that a browser keeps, each under its name and the hash of its content. So two
// releases can lie side by side, and share the files that did not change.

/**
 * @typedef {{ id: string, files: Record<string, [hash: string, size: number, part: string]> }} Release
 * @typedef {Release & { parts: string[] }} Copy what of a release is kept offline
 */

/** A file came, but it is not the one that its release lists. */
export class Mismatch extends Error {}

/** Whether a file's name holds a hash of its content. @param {string} name */
export const tellsContent = (name) => /\.[0-9a-f]{7,}\./.test(name);

export class Store {
  /** @param {URL} root */
  constructor(root) {
    this.root = root;
    // Sites on one host share their caches.
    this.filesName = `lecturelib files ${root.pathname}`;
    this.notesName = `lecturelib notes ${root.pathname}`;
  }

  /** @param {string} name */
  address(name) {
    return new URL(name.split("/").map(encodeURIComponent).join("/"), this.root).href;
  }

  /** @type {(release: Release, name: string) => string} */
  key(release, name) {
    return `${this.address(name)}?${release.files[name][0]}`;
  }

  /**
   * The release on the server. If that has no list, it is one with no files.
   * @type {(signal: AbortSignal) => Promise<Release>}
   */
  async published(signal) {
    const response = await fetch(this.address("release.json"), { cache: "no-cache", signal });
    if (response.status === 404) return { id: "", files: {} };
    const { id, files } = await response.json();
    if (!files) throw new Error("This is not the list of a release.");
    return { id, files };
  }

  /** The keys of all the files that are here. */
  async keys() {
    return new Set((await (await caches.open(this.filesName)).keys()).map(({ url }) => url));
  }

  /** @type {(release: Release, name: string) => Promise<Response | undefined>} */
  file(release, name) {
    return caches.match(this.key(release, name), { cacheName: this.filesName });
  }

  /** @type {(release: Release, name: string, content: BufferSource, type: string | null) => Promise<void>} */
  async add(release, name, content, type) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!hash.startsWith(release.files[name][0])) throw new Mismatch(name);
    await this.#put(release, name, content, type ?? "");
  }

  /**
   * Reading a file for its hash leaves copies in the page's memory. If its name tells its content,
   * its size is enough to show that it is whole, and no page of apology.
   * @type {(release: Release, name: string, file: Blob) => Promise<void>}
   */
  async addBlob(release, name, file) {
    if (!tellsContent(name)) return this.add(release, name, await file.arrayBuffer(), file.type);
    if (file.size !== release.files[name][1]) throw new Mismatch(name);
    await this.#put(release, name, file, file.type);
  }

  /** @type {(release: Release, name: string, content: BodyInit, type: string) => Promise<void>} */
  async #put(release, name, content, type) {
    const response = new Response(content, { headers: { "Content-Type": type } });
    await (await caches.open(this.filesName)).put(this.key(release, name), response);
  }

  /** Delete each file that none of these has. @param {Release[]} releases */
  async keepOnly(releases) {
    const needed = new Set(
      releases.flatMap((release) => Object.keys(release.files).map((n) => this.key(release, n))),
    );
    const files = await caches.open(this.filesName);
    for (const key of await this.keys()) if (!needed.has(key)) await files.delete(key);
  }

  /**
   * "wanted" is the copy that the reader asked for, and "kept" the last one that came whole.
   * @type {(name: string) => Promise<any>}
   */
  async note(name) {
    return (await caches.match(this.address(name), { cacheName: this.notesName }))?.json();
  }

  /** Write a note, or with no value delete it. @type {(name: string, value?: unknown) => Promise<void>} */
  async setNote(name, value) {
    const notes = await caches.open(this.notesName);
    if (value === undefined) await notes.delete(this.address(name));
    else await notes.put(this.address(name), new Response(JSON.stringify(value)));
  }

  /** The names of the notes that begin so. @param {string} start */
  async notes(start) {
    const all = await (await caches.open(this.notesName)).keys();
    const names = all.map(({ url }) => decodeURIComponent(url.slice(this.root.href.length)));
    return names.filter((name) => name.startsWith(start));
  }
}
