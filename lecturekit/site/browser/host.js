// The page's end of the pipe to its one worker.js, and the line that says how Python is doing.

import { button, make, mark, write } from "../../../lecturelib/live/view/dom.js";
import { caching } from "./cache.js";

/** @import { LabEvent } from "../../../lecturelib/live/view/types.d.ts" */
/** @import { BookLink } from "./book-link.js" */
/** @import { News, PagePython, Request, Said } from "./types.d.ts" */

const DOWNLOAD_SHARE = 0.7; // of the bar. Python's imports take the rest
const STALL_MS = 15_000;
const STALLED = "Python is taking longer than usual. A download may have stalled.";

/** What a call is rejected with when Python is replaced by a new one. */
export class Interrupted extends Error {
  message = "It was stopped.";
}

/** Its events are "stage", "start" for each new Python, and "prepare" just before a lab is made. */
export class Host extends EventTarget {
  /** @type {BookLink[]} */ links = [];
  /** @type {Set<BookLink>} */ inSight = new Set();
  /** @type {Set<Element>} */ atWork = new Set(); // the exercises in sight
  /** @type {BookLink | undefined} */ preparing;
  /** @type {Worker | undefined} */ worker;
  /** @type {"idle" | "starting" | "ready" | "failed"} */ stage = "idle";
  /** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void, hear: (said: Said) => void }>} */
  calls = new Map();
  lastCall = 0;
  unanswered = 0;
  stallTimer = 0;
  isOutdated = false; // the site has been published anew, and this page's files are gone
  words = make("span", "");
  bar = make("progress", "");
  again = button("Try again", () => (this.isOutdated ? location.reload() : this.restart()));
  element = make("div", "python", this.words, this.bar, this.again);

  /**
   * @param {URL} root
   * @param {URL} script the worker's
   */
  constructor(root, script) {
    super();
    this.root = root;
    this.script = script;
    mark(this.words, { role: "status" });
    mark(this.bar, { "aria-label": "Starting Python" });
    this.enter("idle", "");
  }

  /** What `pages.python_element` left in the page. @returns {PagePython} */
  get python() {
    return JSON.parse(document.querySelector(".book-python")?.textContent ?? "{}");
  }

  get codeMirror() {
    const { editor } = this.python;
    return editor ? new URL(editor, this.root) : undefined;
  }

  /** @type {(stage: Host["stage"], words: string) => void} */
  enter(stage, words) {
    const isNew = stage !== this.stage;
    this.stage = stage;
    mark(this.element, { "data-python": words === STALLED ? "stalled" : stage });
    write(this.words, words);
    this.again.hidden = stage !== "failed" && words !== STALLED;
    this.bar.hidden = stage !== "starting" || words === STALLED;
    if (isNew) this.dispatchEvent(new Event("stage"));
  }

  /**
   * Call a function of a Python module. Its arguments and its result are JSON.
   * The page needs the element that `pages.python_element` gives.
   * @type {(module: string, name: string, ...args: unknown[]) => Promise<any>}
   */
  call(module, name, ...args) {
    return this.ask(module, name, args, () => {});
  }

  /**
   * Call a method of the notebook's Workbook, and hear what it says meanwhile.
   * @type {(hear: (said: Said) => void, name: string, ...args: unknown[]) => Promise<any>}
   */
  work(hear, name, ...args) {
    return this.ask("", name, args, hear);
  }

  /** @type {(module: string, name: string, args: unknown[], hear: (said: Said) => void) => Promise<any>} */
  ask(module, name, args, hear) {
    return new Promise((resolve, reject) => {
      const { program, needs } = this.python;
      const call = { id: ++this.lastCall, module, name, args };
      this.calls.set(call.id, { resolve, reject, hear });
      this.start();
      this.post({ root: this.root.href, program, needs, call });
    });
  }

  start() {
    if (this.worker) return;
    if (!this.element.isConnected) document.querySelector("main")?.append(this.element);
    this.enter("starting", "Starting Python…");
    this.bar.value = 0.03;
    try {
      this.worker = new Worker(this.script, { type: "module" });
    } catch (error) {
      return void this.fail(`${error}`);
    }
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = (error) => this.fail(error.message ?? "The worker could not be fetched.");
    for (const link of this.links) link.refresh();
    this.dispatchEvent(new Event("start"));
    this.prepare();
  }

  /** A worker cannot be interrupted, so this is the one way to stop it. Each lab keeps its settings. */
  restart() {
    this.end(new Interrupted());
    this.start();
  }

  /** One lab at a time, so that none is made that the reader has already scrolled past. */
  prepare() {
    if (!this.worker || this.preparing) return;
    const wanted = [...this.links.filter((link) => link.unsent.length), ...this.inSight];
    // Then each notebook's first lab, which fetches and imports what the others will need.
    const begun = this.links.filter((link) => !link.waiting).map(({ lab }) => lab.program);
    if (!this.atWork.size)
      wanted.push(...this.links.filter(({ lab }) => !begun.includes(lab.program)));
    const link = wanted.find((one) => one.waiting);
    if (!link) return;
    this.preparing = link;
    this.dispatchEvent(new Event("prepare"));
    this.send(link);
  }

  /** @type {(link: BookLink, event?: LabEvent) => void} */
  send(link, event) {
    const { program, cell, needs, description } = link.lab;
    const lab = { cell, name: description.name, number: this.links.indexOf(link) };
    this.post({ root: this.root.href, program, needs, lab, inSight: this.inSight.size, event });
  }

  /** @param {Request} request */
  post(request) {
    const { worker } = this;
    if (!worker) return;
    caching.then(() => worker.postMessage(request));
    if (!this.unanswered++) this.expect();
  }

  /** Silence ends nothing, since the network or the computer may only be slow. */
  expect() {
    clearTimeout(this.stallTimer);
    if (this.unanswered)
      this.stallTimer = setTimeout(() => this.enter(this.stage, STALLED), STALL_MS);
  }

  /** @param {News} news */
  hear(news) {
    if (news.kind === "failed") return void this.fail(news.reason, news.isCrash);
    if (news.kind === "said") {
      clearTimeout(this.stallTimer); // the reader's code has a Stop of its own
      this.enter("ready", "Python is ready.");
      return this.calls.get(news.id)?.hear(news.said);
    }
    if (news.kind !== "progress") this.unanswered -= 1;
    this.expect();
    this.enter(this.stage, this.stage === "ready" ? "Python is ready." : "Starting Python…");
    if (news.kind === "progress") {
      this.bar.value = Math.max(this.bar.value, DOWNLOAD_SHARE * Math.min(news.share, 1));
      return;
    }
    if (news.kind === "result") {
      const call = this.calls.get(news.id);
      this.calls.delete(news.id);
      if (!this.preparing) this.enter("ready", "Python is ready.");
      return news.error ? call?.reject(new Error(news.error)) : call?.resolve(news.result);
    }
    const link = this.links[news.number];
    if (news.kind === "ready") {
      this.bar.value = 0.9;
      return link.greet();
    }
    link.receive(news.reply);
    if (link !== this.preparing) return;
    this.preparing = undefined;
    this.enter("ready", "Python is ready.");
    this.prepare();
  }

  /** @param {Error} error for the calls that are under way */
  end(error) {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = this.preparing = undefined;
    this.unanswered = 0;
    this.expect();
    for (const link of this.links) link.wait();
    for (const { reject } of this.calls.values()) reject(error);
    this.calls.clear();
  }

  /** @type {(reason: string, isCrash?: boolean) => Promise<void>} */
  async fail(reason, isCrash) {
    console.error(reason);
    const words = `Python ${this.stage === "ready" ? "has stopped" : "could not be loaded"}.`;
    this.enter("failed", words);
    this.element.title = reason.slice(-300);
    this.end(new Error(words, { cause: isCrash && "crash" }));
    const cause = isCrash ? "" : await this.cause();
    if (this.stage === "failed") this.enter("failed", `${words} ${cause}`.trim());
    write(this.again, this.isOutdated ? "Reload" : "Try again");
  }

  /** Why a download failed, if the site can tell. Each file's name holds a hash of its content. */
  async cause() {
    try {
      const response = await fetch(location.href, { cache: "reload", headers: { Afresh: "1" } });
      const page = await response.text();
      const files = [
        this.script.href,
        this.python.program,
        ...this.links.map(({ lab }) => lab.program),
      ];
      const names = files.flatMap((file) => file?.split("/").at(-1) ?? []);
      this.isOutdated = response.ok && !names.every((name) => page.includes(name));
      if (this.isOutdated) return "The site has been updated since you opened this page.";
      return navigator.onLine ? "" : "You are offline.";
    } catch {
      return navigator.onLine ? "The site cannot be reached." : "You are offline.";
    }
  }
}
