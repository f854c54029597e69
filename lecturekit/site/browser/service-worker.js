// Answers a page from the files that the browser keeps. A page is tied to one release as it opens:
// the server's if that answers, or else the offline copy's. It never gets a kept file of another.

import { Store, tellsContent } from "./store.js";

/** @import { Release } from "./store.js" */
/** @typedef {{ release: Release, page: string }} Tie of a page, or of a worker that it started */

const PYTHON = /^(python|pyodide|wheels)\//; // kept for every reader, once it has come
const PATIENCE_MS = { withCopy: 3000, without: 15_000 };

/** @param {URL} root */
export function serve(root) {
  const scope = /** @type {any} */ (self);
  const store = new Store(root);
  /** @type {Map<string, Promise<Tie>>} */ const ties = new Map();
  const ignore = () => {};

  /** @type {() => Promise<Release>} */
  async function newest() {
    const kept = await store.note("kept");
    const patience = AbortSignal.timeout(PATIENCE_MS[kept ? "withCopy" : "without"]);
    return store.published(patience).catch(async () => {
      const last = kept ?? (await store.note(`release/${await store.note("last")}`));
      return last ?? { id: "", files: {} };
    });
  }

  /**
   * The browser stops this worker whenever it is idle, so a tie is also written down.
   * @type {(event: any, client: string, coming: Promise<Tie>) => Promise<Tie>}
   */
  function tie(event, client, coming) {
    ties.set(client, coming);
    const writing = coming.then(async ({ release, page }) => {
      if (!release.id) return;
      await store.setNote(`client/${client}`, { id: release.id, page });
      if ((await store.note("last")) === release.id) return;
      await store.setNote(`release/${release.id}`, release);
      await store.setNote("last", release.id);
    });
    event.waitUntil(writing.then(event.request.mode === "navigate" ? tidy : ignore).catch(ignore));
    return coming;
  }

  /** @type {(event: any, client: string) => Promise<Tie>} */
  function tieOf(event, client) {
    const recall = async () => {
      const { id, page = client } = (await store.note(`client/${client}`)) ?? {};
      return { release: (await store.note(`release/${id}`)) ?? (await newest()), page };
    };
    return ties.get(client) ?? tie(event, client, recall());
  }

  /** Forget the pages that have closed, and then the releases that nothing needs. */
  async function tidy() {
    const used = new Set([await store.note("last")]);
    for (const name of await store.notes("client/")) {
      const { id, page } = await store.note(name);
      if (await scope.clients.get(page)) used.add(id);
      else await store.setNote(name);
    }
    const copies = (await Promise.all(["kept", "wanted"].map((n) => store.note(n)))).filter(
      Boolean,
    );
    for (const { id } of copies) used.add(id);
    const state = `${[...used].sort()}`;
    if (state === (await store.note("tidied"))) return;
    const releases = [...copies];
    for (const name of await store.notes("release/")) {
      if (used.has(name.split("/")[1])) releases.push(await store.note(name));
      else await store.setNote(name);
    }
    await store.keepOnly(releases);
    await store.setNote("tidied", state);
  }

  /** Some hosts drop ".html" from an address. @type {(release: Release, path: string) => string | undefined} */
  const nameIn = (release, path) =>
    [path, `${path}index.html`, `${path}.html`].find((name) => Object.hasOwn(release.files, name));

  /** @type {(release: Release | undefined, path: string) => Promise<Response | undefined>} */
  async function stored(release, path) {
    const name = release && nameIn(release, path);
    return name ? store.file(release, name) : undefined;
  }

  /** @type {(event: any, path: string) => Promise<Response>} */
  async function openPage(event, path) {
    const page = event.resultingClientId;
    const tieTo = (/** @type {Release} */ release) => ({ release, page });
    const coming = tie(event, page, newest().then(tieTo));
    const kept = await store.note("kept");
    const found = kept && (await stored((await coming).release, path));
    if (found) return found;
    // A page that the browser had cached might be of an earlier release.
    const response = await fetch(event.request, { cache: "no-cache" }).catch(ignore);
    if (response && response.status < 400) return response;
    // A page that the new release has dropped is gone, but a host that fails has dropped nothing.
    const isDropped = response?.status === 404 && (await coming).release.id;
    const old = !isDropped && (await stored(kept, path));
    if (old)
      tie(
        event,
        page,
        coming.then(() => tieTo(kept)),
      );
    return old || response || apology(Boolean(kept));
  }

  /** @type {(event: any, path: string) => Promise<Response>} */
  async function getFile(event, path) {
    const coming = tieOf(event, event.clientId);
    if (event.resultingClientId) tie(event, event.resultingClientId, coming);
    const { release, page } = await coming;
    const found = await stored(release, path);
    if (found) return found;
    if (!Object.hasOwn(release.files, path)) return fetch(event.request);

    // JupyterLite would wait for ever, and say nothing.
    const tell = async () => (await scope.clients.get(page))?.postMessage({ failed: path });
    const isPython = PYTHON.test(path);
    // The browser's own cache may have another release's file, unless its name tells its content.
    const usual = tellsContent(path) ? "default" : "no-cache";
    const arriving = fetch(event.request, { cache: isPython ? "no-store" : usual });
    const keeping = arriving.then(async (response) => {
      if (!response.ok) return tell();
      if (!isPython) return;
      await store.addBlob(release, path, await response.clone().blob()).catch(ignore);
    });
    event.waitUntil(keeping.catch(tell));
    return arriving;
  }

  /** @param {boolean} hasCopy */
  function apology(hasCopy) {
    const words = hasCopy
      ? `Your offline copy does not have this page. <a href="${root}">The front page</a> says what it has.`
      : "With a network, choose <b>Keep this course offline</b> on the front page for next time.";
    const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>No connection</title>
      <meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
      <main style="font: 1.1rem/1.5 system-ui; max-width: 34rem; margin: 4rem auto; padding: 1rem">
      <h1>The site cannot be reached</h1><p>${words}</p><p><a href="">Try again</a></p></main>`;
    return new Response(page, { status: 503, headers: { "Content-Type": "text/html" } });
  }

  scope.addEventListener("install", () => scope.skipWaiting());
  scope.addEventListener("activate", (/** @type {any} */ event) =>
    event.waitUntil(scope.clients.claim()),
  );
  scope.addEventListener("fetch", (/** @type {any} */ event) => {
    const { method, url, mode, headers } = event.request;
    // These are for JupyterLite's half of this file.
    if (method !== "GET" || url.endsWith("/api/service-worker-heartbeat")) return;
    event.stopImmediatePropagation();
    const address = url.replace(/[?#].*/s, "");
    const isForTheCopy = mode !== "navigate" && /\?[0-9a-f]{12}$/.test(url);
    if (!address.startsWith(root.href) || isForTheCopy) return;
    const path = decodeURIComponent(address.slice(root.href.length));
    // By these a page of the book asks what the server has now.
    if (path === "release.json" || headers.has("Afresh")) return;
    const answer = (mode === "navigate" ? openPage : getFile)(event, path);
    // Storage may be forbidden or damaged, and the site must work even so.
    event.respondWith(
      answer.catch((error) =>
        error instanceof DOMException ? fetch(event.request) : Response.error(),
      ),
    );
  });
}
