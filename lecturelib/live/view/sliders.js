// A slider with a box to type in, and the buttons that make it a player.

import { button, make, mark, write } from "./dom.js";
import { lastStop, stopOf, textAt } from "./stops.js";

/** @import { Link } from "./link.js" */
/** @import { Control, Part, Texts } from "./types.d.ts" */

const LONG_PLAY = 10; // seconds, beyond which Play comes with a way to hurry
const FRAME_MS = 40;

/**
 * A box that shows a setting, except while the reader types or Python reads what they typed.
 * @type {(link: Link, name: string, label: string, text: () => string) => Part}
 */
export const textBox = (link, name, label, text) => {
  const box = make("input", "value");
  mark(box, { type: "text", "aria-label": label, autocomplete: "off", spellcheck: false });
  let typing = false;
  const update = () => {
    if (!typing && !link.reading(name) && box.value !== text()) box.value = text();
  };
  /** @param {boolean} wanted */
  const finish = (wanted) => {
    const typed = typing && wanted;
    typing = false;
    if (typed) link.move({ kind: "type", settings: { [name]: box.value } });
    update();
  };
  box.oninput = () => {
    typing = true;
  };
  box.onfocus = () => box.select();
  box.onblur = () => finish(true);
  box.onkeydown = (key) => {
    if (key.key === "Enter" || key.key === "Escape") finish(key.key === "Enter");
  };
  return { element: box, update };
};

/** @type {(link: Link, control: Control) => Part} */
export const slider = (link, control) => {
  const { name, label, texts, names, low = 0, step = 1, digits = 0 } = control;
  const last = () => lastStop(control, link.shown);
  const stop = () => stopOf(control, link.settings[name], last());
  /** @param {number} index */
  const number = (index) => (low + index * step).toFixed(Math.min(digits, 100));
  /** @param {number} index */
  const nameAt = (index) => names?.[index] ?? textAt(control, index, Number.POSITIVE_INFINITY);

  const range = make("input", "range");
  mark(range, { type: "range", min: low, step, "aria-label": label });
  const colour = control.colour ?? "#667085";
  range.style.accentColor = colour;
  // A colour that is too like the page is hard to see, and Chromium gives it a glaring track.
  const shades = ["min(l, 0.57)", "max(l, 0.7)"].map((l) => `oklch(from ${colour} ${l} c h)`);
  range.style.accentColor = `light-dark(${shades})`;
  range.oninput = () => {
    const index = Math.round((range.valueAsNumber - low) / step);
    link.slide(control, index);
  };
  const box = textBox(link, name, `${label}, as text`, () => nameAt(stop()));
  // A listed slider moves by its stops, but a screen reader should hear its numbers.
  const rising = texts?.every((text, i) => Number(text) > (i ? Number(texts[i - 1]) : -1e308));
  /** @param {number} index */
  const spoken = (index) => Number(rising ? texts?.[index] : number(index));
  const letters = Math.max(4, ...(names ?? [nameAt(0), nameAt(last())]).map((n) => n.length));
  box.element.style.setProperty("--letters", `${letters}`);

  const update = () => {
    const [here, end] = [stop(), last()];
    mark(range, { max: number(end), "aria-valuetext": nameAt(here) });
    mark(range, { "aria-valuemin": spoken(0), "aria-valuemax": spoken(end) });
    mark(range, { "aria-valuenow": spoken(here) });
    if (range.valueAsNumber !== Number(number(here))) range.value = number(here);
    box.update();
  };
  return {
    element: make("div", "slider", make("span", "label", label), range, box.element),
    update,
  };
};

/** @type {(link: Link, control: Control) => Part} */
export const stepper = (link, control) => {
  const { name, interval = 0 } = control;
  const track = slider(link, control);
  const last = () => lastStop(control, link.shown);
  const stop = () => stopOf(control, link.settings[name], last());
  let [pace, timer, steppedAt] = [0, 0, 0]; // a pace of 0 is a pause
  /** @type {Texts} */ let played = {};
  /** A preset, or a hand on this slider, ends the play. @param {Event} event */
  const interrupt = (event) => {
    const { settings } = /** @type {CustomEvent} */ (event).detail;
    if (settings && settings !== played && name in settings) pace = 0;
  };
  link.addEventListener("move", interrupt);

  /** @param {number} index */
  const go = (index) => {
    played = { [name]: textAt(control, Math.max(index, 0), last()) };
    steppedAt = performance.now();
    link.set(played);
  };
  /** @param {number} faster */
  const playAt = (faster) => {
    const from = !pace && stop() === last() ? 0 : stop();
    pace = faster;
    if (pace) go(from);
    else update();
  };
  /** @param {number} by */
  const nudge = (by) => {
    pace = 0;
    go(stop() + by);
  };
  const play = button("Play", () => playAt(pace ? 0 : 1));
  const hurry = button("Faster", () => playAt(5 * (pace || 1)));
  play.classList.add("lecturelib-play");

  // Each step waits for the last one's frame, so only a hurry skips any.
  const update = () => {
    track.update();
    clearTimeout(timer);
    const over = link.shown.error || link.health === "cut" || (link.current && stop() === last());
    if (over || link.settings[name] !== played[name]) pace = 0;
    write(play, pace ? "Pause" : "Play");
    for (const one of [back, play, step]) mark(one, { "aria-disabled": last() === 0 });
    hurry.hidden = last() * interval <= LONG_PLAY;
    if (!pace || !link.current) return;
    const period = (1000 * interval) / pace;
    const stride = pace > 1 ? Math.ceil(FRAME_MS / Math.max(period, 1e-3)) : 1;
    timer = setTimeout(() => go(stop() + stride), steppedAt + stride * period - performance.now());
  };
  const [back, step] = [button("Back", () => nudge(-1)), button("Step", () => nudge(1))];
  const element = make(
    "div",
    "stepper",
    track.element,
    make("div", "keys", back, play, step, hurry),
  );
  const close = () => {
    clearTimeout(timer);
    link.removeEventListener("move", interrupt);
  };
  return { element, update, close };
};
