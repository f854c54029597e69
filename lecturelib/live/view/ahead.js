// While the reader rests, ask for the frames that they are likely to want next.

import { shared } from "./dom.js";
import { lastStop, neighbours, slides, stopOf } from "./stops.js";
import { decode, roomBeside } from "./store.js";

/** @import { Link } from "./link.js" */
/** @import { Control, Texts } from "./types.d.ts" */

const REST_MS = 150; // since the last move anywhere on the page
const BUDGET_MS = 6000; // of Python's time for one lab, until the reader does something new
const REACH = 200; // stops each way
const NEAR = 3; // stops each way that come first, and are decoded too

/** The labs in sight, the one last touched first. They take turns. */
const turns = shared("turns", () => ({ labs: /** @type {Ahead[]} */ ([]), restsAt: 0, timer: 0 }));

function takeTurn() {
  clearTimeout(turns.timer);
  const wait = turns.restsAt - performance.now();
  if (wait > 0) turns.timer = setTimeout(takeTurn, wait);
  else if (!document.hidden && !turns.labs.some((lab) => lab.busy)) {
    if (turns.labs.some((lab) => lab.ask())) takeTurn();
  }
}

export class Ahead {
  /** @type {Set<string>} */ asked = new Set();
  attended = ""; // the control that has the focus or the pointer
  spent = 0;
  askedAt = 0;
  warmTimer = 0;

  /**
   * @param {Link} link
   * @param {AbortSignal} signal
   */
  constructor(link, signal) {
    this.link = link;
    /** @type {(name: string, listener: () => void) => void} */
    const on = (name, listener) => link.addEventListener(name, listener, { signal });
    on("move", () => {
      turns.restsAt = performance.now() + REST_MS;
      this.renew();
    });
    on("forget", () => {
      turns.restsAt = performance.now() + REST_MS;
      this.spent = 0;
      this.asked.clear();
      takeTurn();
    });
    on("change", () => this.carryOn());
    on("ahead", () => {
      if (this.askedAt) this.spent += Math.min(performance.now() - this.askedAt, BUDGET_MS / 4);
      this.askedAt = link.awaitedAhead.size ? performance.now() : 0;
      this.carryOn();
    });
    document.addEventListener("visibilitychange", takeTurn, { signal });
    signal.addEventListener("abort", () => this.see(false));
  }

  get busy() {
    const { health, awaited, awaitedAhead, sweeping, working } = this.link;
    // A real move may wait behind these. After a sweep there is a whole slider to fill, so Python
    // draws a second while the first travels.
    return health === "live" && Boolean(awaited || working || awaitedAhead.size > Number(sweeping));
  }

  /** @param {boolean} inSight */
  see(inSight) {
    turns.labs = turns.labs.filter((lab) => lab !== this);
    if (inSight) turns.labs.push(this);
    turns.restsAt = performance.now() + REST_MS; // scrolling past asks for nothing
    takeTurn();
  }

  /** @param {string} name */
  attend(name) {
    if (name === this.attended) return;
    this.attended = name;
    this.renew();
    this.carryOn();
  }

  renew() {
    this.spent = 0;
    this.asked.clear();
    turns.labs.sort((a, b) => Number(b === this) - Number(a === this));
  }

  carryOn() {
    takeTurn();
    clearTimeout(this.warmTimer);
    this.warmTimer = setTimeout(() => {
      if (!this.link.current) return; // the frame that is awaited needs the processor more
      for (const settings of this.along(this.leading, NEAR).slice(0, roomBeside(this.link.shown))) {
        const frame = this.link.kept.get(this.link.keyOf(settings));
        if (frame && turns.labs[0] === this) decode(frame);
      }
    }, 20); // longer than between the moves of a drag, which skips stops
  }

  /** Ask for one frame, and say whether there was one to ask for. */
  ask() {
    const { link } = this;
    const able = link.description.keepsFrames && link.health === "live" && !link.shown.error;
    if (!able || !link.settled || this.spent > BUDGET_MS) return false;
    for (const settings of this.plan()) {
      const key = link.keyOf(settings);
      if (link.kept.get(key) || this.asked.has(key)) continue;
      this.asked.add(key);
      this.askedAt ||= performance.now();
      link.askAhead(settings);
      return true;
    }
    return false;
  }

  get leading() {
    const quick = this.link.description.controls.filter((control) => !control.refits);
    return quick.find((control) => control.name === this.attended) ?? quick.find(slides);
  }

  /** @type {(control: Control | undefined, reach: number) => Texts[]} */
  along(control, reach) {
    if (!control || control.refits) return [];
    const { settings, shown } = this.link;
    const texts = neighbours(control, settings[control.name], shown, reach);
    return texts.map((text) => ({ ...settings, [control.name]: text }));
  }

  /** The stops that have no frame beside them, the loneliest first. @param {Control} control */
  gaps(control) {
    if (!slides(control)) return [];
    const { link } = this;
    const last = lastStop(control, link.shown);
    const stop = (/** @type {Texts} */ one) => stopOf(control, one[control.name], last);
    const all = this.along(control, REACH);
    const has = (/** @type {string} */ key) => link.kept.get(key) || this.asked.has(key);
    const drawn = [link.settings, ...all.filter((one) => has(link.keyOf(one)))].map(stop);
    return all
      .map((one) => ({ one, stop: stop(one) }))
      .map(({ one, stop }) => ({ one, away: Math.min(...drawn.map((at) => Math.abs(at - stop))) }))
      .filter(({ away }) => away > 1)
      .sort((a, b) => b.away - a.away)
      .map(({ one }) => one);
  }

  *plan() {
    const { settings, description } = this.link;
    const { controls, presets, start } = description;
    const { leading } = this;
    if (leading && this.link.sweeping) yield* this.gaps(leading).slice(0, 1);
    yield* this.along(leading, 3 * NEAR);
    for (const control of controls)
      yield* this.along(control, control.kind === "stepper" ? NEAR : 1);
    for (const preset of [...presets.map(([, texts]) => texts), start]) {
      if (controls.every(({ name, refits }) => !refits || preset[name] === settings[name]))
        yield preset;
    }
    if (leading) yield* this.gaps(leading);
    yield* this.along(leading, REACH);
  }
}
