// A canvas costs several copies of its pixels. Far from sight, a lab makes do with an image file,
// which the browser decodes only when it must. It shows until the canvas is next painted.

import { make, mark } from "../../../lecturelib/live/view/dom.js";

/**
 * Returns the function that puts the canvas on stand-by, given its PNG and any that lies beneath.
 * @param {HTMLCanvasElement} canvas
 * @param {URL} still what a printer gets, if the reader never comes near
 */
export function standBy(canvas, still) {
  const image = make("img", "stand-by");
  mark(image, { alt: "", "data-opening": "", loading: "lazy", src: still.href });
  mark(canvas, { width: 0 });
  canvas.after(image);
  /** @type {string[]} */ let addresses = [];
  return (/** @type {BufferSource[]} */ layers) => {
    if (!canvas.width || !layers.length) return;
    for (const address of addresses) URL.revokeObjectURL(address);
    addresses = layers.map((file) => URL.createObjectURL(new Blob([file], { type: "image/png" })));
    mark(image, { "data-opening": null, loading: "eager", src: addresses[0] });
    image.style.background = addresses[1] ? `url(${addresses[1]}) center / contain no-repeat` : "";
    mark(canvas, { width: 0 });
  };
}
