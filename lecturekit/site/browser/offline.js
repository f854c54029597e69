// "Keep this course offline", in each <div class="book-offline">.

import { make, mark, write } from "../../../lecturelib/live/view/dom.js";
import { askToKeep } from "../../../lecturelib/live/view/records.js";
import { whenOnline } from "./bytes.js";
import { caching } from "./cache.js";
import { OfflineCopy, sizeOf } from "./copy.js";

const [BOOK, ALL] = [["book"], ["book", "lite"]];
const TROUBLES = {
  network: "The site cannot be reached just now.",
  room: "This browser has no room for the rest. Free some space on the device.",
  mismatch: "The site's files are changing, as a new edition is put up. Wait a few minutes.",
};
const NO_STORE =
  "This window cannot keep the course offline. That needs an address that begins with https, " +
  "and a window that is not private.";
const NO_PYTHON = "This site loads Python from another host, so it cannot be kept offline.";

/** @param {number} bytes */
const megabytes = (bytes) => `${Math.ceil(bytes / 1e6)} MB`;

/**
 * What to say, and which buttons to show.
 * @param {OfflineCopy} copy
 * @returns {{ state: string, words: string, keep?: string, lite?: string, remove?: string }}
 */
function standing({ published, wanted, kept, fetching, trouble, done }) {
  const why = trouble && TROUBLES[trouble];
  if (wanted && !(kept?.id === wanted.id && kept.parts.length === wanted.parts.length)) {
    const share = `${Math.floor(done / 1e6)} of ${megabytes(sizeOf(wanted, wanted.parts))}`;
    const meanwhile = kept ? " Your earlier copy works until this one is whole." : "";
    const remove = kept?.parts.length === wanted.parts.length ? "Remove the copy" : "Cancel";
    if (fetching) return { state: "fetching", words: `Downloading: ${share}.${meanwhile}`, remove };
    const words = `The download stopped at ${share}. ${why ?? ""}${meanwhile}`;
    return { state: "stopped", words, keep: "Carry on", remove };
  }
  if (kept) {
    const size = megabytes(sizeOf(kept, kept.parts));
    const words = `This course is kept in this browser (${size}), and works with no network.`;
    const remove = "Remove the copy";
    if (kept.parts.includes("lite")) {
      return { state: "kept", words: `${words} So does JupyterLite.`, remove };
    }
    return {
      state: "kept",
      words: `${words} Only JupyterLite, behind “Open notebook”, still needs one. ${why ?? ""}`,
      lite: `Keep JupyterLite too (${megabytes(sizeOf(kept, ["lite"]))} more)`,
      remove,
    };
  }
  if (!published?.id) return { state: "none", words: why ?? "", keep: why && "Try again" };
  if (!Object.keys(published.files).some((name) => name.startsWith("pyodide/"))) {
    return { state: "none", words: NO_PYTHON };
  }
  return {
    state: "none",
    words: why ?? "Then the lessons, with their labs and exercises, work here with no network.",
    keep: `Keep this course offline (${megabytes(sizeOf(published, BOOK))})`,
  };
}

/** Fill a place. Returns the function that brings it up to date. @type {(place: Element, copy: OfflineCopy) => () => void} */
function panel(place, copy) {
  /** @param {string[]} parts */
  const keep = (parts) => {
    askToKeep();
    return copy.keep(parts);
  };
  const actions = {
    keep: () =>
      copy.wanted || copy.published ? keep(copy.wanted?.parts ?? BOOK) : copy.resume(true),
    lite: () => keep(ALL),
    remove: () => {
      const { kept, wanted } = copy;
      const isAdding = kept && wanted && wanted.parts.length > kept.parts.length;
      return isAdding ? copy.keep(kept.parts) : copy.remove();
    },
  };
  const [words, bar] = [make("p", ""), make("progress", "")];
  mark(words, { role: "status", tabindex: -1 });
  mark(bar, { "aria-label": "Downloading the course" });
  const buttons = Object.entries(actions).map(([name, act]) => {
    const button = make("button", "");
    mark(button, { type: "button", class: "book-button", "data-action": name });
    button.onclick = () => {
      words.focus({ preventScroll: true }); // the button is about to go
      act();
    };
    return button;
  });
  place.replaceChildren(words, bar, ...buttons);
  return () => {
    /** @type {Record<string, string | undefined>} */ const now = standing(copy);
    mark(place, { "data-state": `${now.state}` });
    mark(words, { "aria-busy": now.state === "fetching" }); // or each megabyte would be read out
    write(words, now.words ?? "");
    for (const button of buttons) {
      write(button, now[`${button.dataset.action}`] ?? "");
      button.hidden = !button.textContent;
    }
    bar.hidden = now.state !== "fetching" && now.state !== "stopped";
    if (copy.wanted) bar.value = copy.done / sizeOf(copy.wanted, copy.wanted.parts);
  };
}

/** Every page carries on with a copy that is unfinished or out of date. @param {URL} root */
export async function offerOffline(root) {
  const places = [...document.querySelectorAll(".book-offline")];
  /** @type {(() => void)[]} */ let panels = [];
  let drawing = 0;
  const copy = new OfflineCopy(root, () => {
    cancelAnimationFrame(drawing);
    drawing = requestAnimationFrame(() => {
      for (const draw of panels) draw();
    });
  });
  const resume = () => copy.fetching || copy.resume(places.length > 0);
  try {
    await caching;
    if (!(await navigator.serviceWorker.getRegistration(root))) throw new Error(NO_STORE);
    panels = places.map((place) => panel(place, copy));
    whenOnline(resume);
    await resume();
  } catch {
    for (const place of places) place.replaceChildren(make("p", "", NO_STORE));
  }
}
