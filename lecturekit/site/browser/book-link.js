// A lab's link in the book. Frames that were drawn beforehand serve until Python is ready, and
// after that they stand in while it draws sharper ones.

import { Link } from "../../../lecturelib/live/view/link.js";
import { lastStop, slides, stopOf, textAt } from "../../../lecturelib/live/view/stops.js";
import { unpacked } from "./archive.js";
import { fetched, free } from "./bytes.js";

/** @import { Control, Frame, LabEvent, Move, Reply, Screen, Texts } from "../../../lecturelib/live/view/types.d.ts" */
/** @import { Bytes } from "./bytes.js" */
/** @import { BookLab } from "./types.d.ts" */

export class BookLink extends Link {
  /** @type {Map<string, Frame>} */ drawn = new Map();
  /** @type {Map<string, Promise<any>>} */ files = new Map();
  /** @type {Link["health"]} */ health = "waiting";
  heavyPage = false;
  dragging = false;
  unfetched = false; // its still could not be had
  ownCode = false; // the reader's code draws it, so the frames drawn beforehand are not its frames

  /**
   * @param {BookLab} lab
   * @param {boolean} stacked
   * @param {URL} root
   * @param {(event: LabEvent) => void} send
   */
  constructor(lab, stacked, root, send) {
    super(lab.description, lab.screens[Number(stacked)].opening, send);
    this.lab = lab;
    this.root = root;
    this.wanted = this.screen; // the reader's, which only Python can draw for
    this.page = () => new URL(lab.page, root).href;
    // Those drawn beforehand have the serial 0, and share their pack's buffer.
    this.kept.onDrop = (frame) => {
      if (!frame.serial || !frame.picture || frame === this.shown) return;
      free(/** @type {Bytes} */ (frame.picture));
      frame.picture = undefined;
    };
  }

  get waiting() {
    return this.health === "waiting";
  }

  /** The moves that would bring the lab, from anywhere, to where it is bound. @returns {Move[]} */
  get course() {
    if (this.foreseen) return [{ kind: "set", settings: this.settings }];
    const moves = [...this.sent, ...this.unsent].filter(({ kind }) => kind !== "save");
    return [{ kind: "set", settings: this.state.settings }, ...moves];
  }

  /** Whether nothing but the first slider has moved, so that a later pack may have the frame. */
  get alongFirstSlider() {
    const [{ controls, start }, { settings }] = [this.description, this];
    const others = controls.filter((one) => one !== controls.find(slides));
    return this.foreseen && others.every(({ name }) => settings[name] === start[name]);
  }

  /** The files of the picture on show, from the top down. */
  get layers() {
    return [this.shown, this.shown.beneath].flatMap((frame) => frame?.picture ?? []);
  }

  /** Fetch the still, and then so many packs of frames. @param {number} count */
  async load(count) {
    const { opening, still, packs } = this.lab.screens[Number(this.screen[1])];
    const first = this.once(still, async (picture) => this.add([{ ...opening, picture }])[0]);
    /** @param {boolean} failed */
    const note = (failed) => {
      if (this.unfetched === failed) return;
      this.unfetched = failed;
      this.refresh();
    };
    // It is awaited below, while the first pack is already on its way.
    first.then(
      () => note(false),
      () => note(true),
    );
    for (const pack of packs.slice(0, count)) {
      await this.once(pack, async (file) => {
        const [entries, beneath] = await Promise.all([unpacked(file), first]);
        return this.add(entries.map(([reply, picture]) => ({ ...reply, picture, beneath })));
      });
    }
    await first;
  }

  /** Far from sight, free the frames that Python can draw again. The first pack serves on return. */
  release() {
    this.kept.undecode();
    if (this.waiting) return;
    this.forget();
    for (const pack of this.lab.screens.flatMap(({ packs }) => packs.slice(1))) {
      this.files.get(pack)?.then((frames) => this.drop(frames), Boolean);
      this.files.delete(pack);
    }
  }

  /** @param {Frame[]} frames */
  drop(frames) {
    for (const [key, frame] of this.drawn) if (frames.includes(frame)) this.drawn.delete(key);
  }

  /** @type {<T>(file: string, use: (content: Uint8Array<ArrayBuffer>) => Promise<T>) => Promise<T>} */
  once(file, use) {
    const using = this.files.get(file) ?? fetched(new URL(file, this.root)).then(use);
    this.files.set(file, using);
    using.catch(() => this.files.delete(file));
    return using;
  }

  /** @param {Reply[]} replies */
  add(replies) {
    const frames = replies.map((reply) => {
      const frame = { ...reply, key: this.keyOf(reply.settings, reply.edition, reply.screen) };
      this.drawn.set(this.keyOf(reply.settings, 0, reply.screen), frame);
      // So that none is drawn ahead again.
      if (this.description.keepsFrames && !this.ownCode) this.kept.add(frame);
      return frame;
    });
    this.refresh();
    return frames;
  }

  /** @param {Texts} settings */
  drawnFor(settings) {
    return this.ownCode ? undefined : this.drawn.get(this.keyOf(settings, 0, [1, this.screen[1]]));
  }

  refresh() {
    const { settings, shown } = this;
    const served = (this.current && shown.picture) || this.kept.get(this.keyOf(settings));
    const usable = this.foreseen && (this.waiting || this.description.keepsFrames);
    const drawn = usable && !served && !(this.current && shown.error) && this.drawnFor(settings);
    if (drawn && drawn !== shown) {
      this.shown = drawn;
      this.overtaken = Boolean(this.awaited);
    }
    super.refresh();
  }

  /** @param {Screen} screen */
  resize(screen) {
    const turned = screen[1] !== this.screen[1];
    this.wanted = screen;
    super.resize(this.waiting ? [1, screen[1]] : screen);
    if (turned) this.dispatchEvent(new Event("turn"));
  }

  /** @param {Move} move */
  move(move) {
    if (!this.waiting || !("settings" in move)) return super.move(move);
    const settings = move.kind === "set" ? this.snapped(move.settings) : this.exact(move.settings);
    const names = Object.keys(settings);
    if (names.length < Object.keys(move.settings).length) return super.move(move);
    // A preset or Reset does away with moves that only Python could follow.
    if (names.length === this.description.controls.length) {
      this.unsent = this.unsent.filter(({ kind }) => kind === "save");
    }
    super.move({ kind: "set", settings });
  }

  /** Go to a link's settings: at once if they are plainly sound, or else by Python's reading. */
  open(/** @type {string} */ address, /** @type {[string, string][]} */ pairs) {
    const sound = this.exact(Object.fromEntries(pairs));
    const { start, formerStarts } = this.description;
    const settings = { ...start, ...(pairs.length ? formerStarts : {}), ...sound };
    const there = this.foreseen && this.keyOf(settings) === this.keyOf(this.settings);
    if (!there) this.queue({ kind: "set", settings });
    if (Object.keys(sound).length < pairs.length) this.queue({ kind: "link", link: address });
  }

  /** Those of the texts that name one of their control's settings. @param {Texts} texts */
  exact(texts) {
    /** @type {Texts} */ const settings = {};
    for (const control of this.description.controls) {
      if (!Object.hasOwn(texts, control.name)) continue;
      const text = texts[control.name];
      const number = /^-?\d+\.?\d*$/.test(text) ? Number(text) : Number.NaN;
      /** @param {string} one */
      const same = (one) => one === text || Number.parseFloat(one) === number;
      const found = this.candidates(control, text).find(same);
      if (found !== undefined) settings[control.name] = found;
    }
    return settings;
  }

  /** @type {(control: Control, text: string) => string[]} */
  candidates(control, text) {
    if (control.texts) return control.texts.filter((one) => one === text || !Number.isNaN(+one));
    if (control.kind === "seed") return /^(0|[1-9]\d{0,8})$/.test(text) ? [text] : [];
    if (!slides(control)) return [];
    const last = lastStop(control, this.shown);
    const stop = stopOf(control, text, last);
    return stop >= 0 ? [textAt(control, stop, last)] : [];
  }

  /**
   * A move of the first slider, to the nearest stop that has a frame. This changes the setting, as
   * no exact frame is on its way. Once one can be, `Link.slide` changes only what is shown meanwhile.
   * @param {Texts} moved
   */
  snapped(moved) {
    const control = this.description.controls.find(slides);
    const { settings } = this;
    if (!control || `${Object.keys(moved)}` !== control.name) return moved;
    if (!this.drawnFor(settings) || this.drawnFor({ ...settings, ...moved })) return moved;
    const last = lastStop(control, this.shown);
    const [from, to] = [settings, moved].map((one) => stopOf(control, one[control.name], last));
    /** @param {number} stop */
    const at = (stop) => ({ [control.name]: textAt(control, stop, last) });
    const others = [...this.drawn.values()]
      .map((frame) => stopOf(control, frame.settings[control.name], last))
      .filter((stop) => stop !== from && this.drawnFor({ ...settings, ...at(stop) }));
    if (others.length < 2) return moved; // this is a preset, or the frames have yet to come
    // A key must get somewhere, and a finger must not be run ahead of.
    const stops = this.dragging ? [from, ...others] : others.filter((s) => s > from === to > from);
    const nearest = stops.sort((a, b) => Math.abs(a - to) - Math.abs(b - to))[0];
    return nearest === undefined ? moved : at(nearest);
  }

  /** Python has made the lab. Its first frame is slow, so the wait goes on until that comes. */
  greet() {
    /** @type {Move} */ const asItStood = { kind: "set", settings: this.state.settings };
    this.sent = [asItStood, ...this.unsent];
    this.unsent = [];
    this.overtaken = false;
    this.post({ kind: "moves", id: this.newId("moves"), screen: this.wanted, moves: this.sent });
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (this.waiting) {
      this.health = "live";
      if (`${this.screen}` !== `${this.wanted}`) this.kept.clear();
      this.screen = this.wanted;
    }
    return super.receive(reply);
  }

  /** Python has gone. The next one will be told of every move. */
  wait() {
    clearTimeout(this.overdueTimer);
    this.health = "waiting";
    this.unsent = [...this.sent, ...this.unsent];
    this.sent = [];
    this.stopAwaiting();
    this.state = { ...this.lab.screens[0].opening, settings: this.state.settings };
    this.resize(this.wanted);
    this.refresh();
  }
}
