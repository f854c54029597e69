// Brings a page's labs to life.

import { limitFrames } from "../../../lecturelib/live/view/store.js";
import { mount } from "../../../lecturelib/live/view/view.js";
import { BookLink } from "./book-link.js";
import { whenOnline } from "./bytes.js";
import { embedCode } from "./embed.js";
import { Host } from "./host.js";
import { standBy } from "./stand-by.js";

/** @import { BookLab } from "./types.d.ts" */

const STACKED = 600; // pixels of width, as in view.js
export const ROOT = new URL("..", import.meta.url);
const WORKER = new URL(document.documentElement.dataset.worker ?? "", ROOT);

limitFrames({ files: 20e6, bitmaps: 20e6 });
export const host = new Host(ROOT, WORKER);

// Someone who only glances at a page is spared Python, and most of the frames.
/** @type {(value?: unknown) => void} */ export let engage = () => {};
const engaged = new Promise((resolve) => {
  engage = resolve;
});
for (const type of ["scroll", "pointerdown", "keydown", "input"]) {
  addEventListener(type, engage, { once: true, passive: true, capture: true });
}
engaged.then(async () => {
  await new Promise((laidOut) => requestAnimationFrame(() => setTimeout(laidOut)));
  await Promise.allSettled([...host.inSight].map((link) => link.load(1)));
  if (host.links.length) host.start();
});

/** @param {string} text */
export const decoded = (text) => {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
};

/** @type {(place: Element, margin: string, tell: (near: boolean) => void) => void} */
const watch = (place, margin, tell) => {
  const options = { rootMargin: `${margin} 0px` };
  new IntersectionObserver((all) => tell(all[all.length - 1].isIntersecting), options).observe(
    place,
  );
};

/** What a lab lacks while it has no Python. @param {BookLink} link */
const lack = (link) => {
  const failed = host.stage === "failed";
  if (link.unfetched && !link.shown.picture) {
    const remedy = failed ? "Check your connection, and choose Try again." : "Python will draw it.";
    return `This lab's picture could not be fetched. ${remedy}`;
  }
  if (link.current) return undefined;
  if (failed) return "This setting needs Python. Choose Reset, or Try again.";
  return "Python is starting, and will draw this setting.";
};

/** @param {HTMLElement} place */
const labIn = (place) => {
  /** @type {BookLab} */
  const lab = JSON.parse(place.querySelector("script")?.textContent ?? "");
  const stacked = place.clientWidth < STACKED;
  /** @type {BookLink} */
  const link = new BookLink(lab, stacked, ROOT, (event) => host.send(link, event));
  host.links.push(link);
  if (lab.alone) {
    const page = new URL(lab.alone, ROOT);
    link.embed = (query) => embedCode(link, root, page + query);
  }

  place.replaceChildren();
  mount(link, place, {
    get waiting() {
      return [lack(link), link.notice].filter(Boolean).join(" ");
    },
  });
  const { size, still } = lab.screens[Number(stacked)];
  const root = /** @type {HTMLElement} */ (place.firstElementChild);
  root.style.setProperty("--shape", `${size[0] / size[1]}`);

  // What cannot be fetched is left for Python to draw.
  /** @param {number} packs */
  const load = (packs) => link.load(packs).catch(() => {});
  const approach = async () => {
    await load(1);
    await engaged;
    if (host.inSight.has(link)) load(Number.POSITIVE_INFINITY);
  };
  const canvas = /** @type {HTMLCanvasElement} */ (root.querySelector("canvas"));
  const leave = standBy(canvas, new URL(still, ROOT));
  watch(place, "100%", (near) => {
    if (near) return load(0);
    leave(link.layers);
    link.release();
  });
  watch(place, "100px", (near) => {
    host.inSight[near ? "add" : "delete"](link);
    if (near) approach();
    host.prepare();
  });
  host.addEventListener("stage", () =>
    place.toggleAttribute("data-failed", host.stage === "failed"),
  );
  whenOnline(() => host.inSight.has(link) && approach());
  link.addEventListener("turn", approach);
  link.addEventListener("move", () => host.prepare());
  place.addEventListener("pointermove", engage);
  place.addEventListener("pointerdown", ({ target }) => {
    link.dragging = /** @type {Element} */ (target).tagName !== "BUTTON";
  });
  place.addEventListener("keydown", () => {
    link.dragging = false;
  });
  if (lab.link) link.open(...lab.link);
  // A lecture will come to every lab, and cannot wait for it then.
  if (place.closest("[data-slides]")) load(1).then(engage);

  /** Go to the settings that follow the ? of a link. @param {string} query */
  const open = (query) => {
    const pairs = query.split("&").filter(Boolean);
    link.open(
      `#${encodeURIComponent(lab.description.name)}?${query}`,
      pairs.map((pair) => {
        const [key, ...text] = pair.split("=");
        return [decoded(key), decoded(text.join("="))];
      }),
    );
  };
  /** A course's page may have many labs, so each starts Python only for want of a frame. */
  const fetchOrDraw = async () => {
    await load(1);
    if (!link.current && link.alongFirstSlider) await load(Number.POSITIVE_INFINITY);
    if (!link.current || link.unfetched) engage();
  };
  return { place, link, open, fetchOrDraw };
};

export function bringToLife() {
  const places = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("div.book-lab")]);
  const labs = places.map(labIn);
  if (labs.length) document.querySelector("main")?.append(host.element);
  return labs;
}
