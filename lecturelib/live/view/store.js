// The frames that a page keeps: many as PNG files, and a few decoded.

import { shared } from "./dom.js";

/** @import { Frame } from "./types.d.ts" */

const FILE_BYTES = 60e6;
const BITMAP_BYTES = 40e6;

/** The least recently used go first, once the sizes add up to more than the budget. */
class Cache {
  /** @type {Map<Frame, { size: number, drop: () => void }>} */
  items = new Map();
  size = 0;

  /** @param {number} budget */
  constructor(budget) {
    this.budget = budget;
  }

  /** @type {(frame: Frame, size: number, drop: () => void) => void} */
  put(frame, size, drop) {
    this.items.set(frame, { size, drop });
    this.size += size;
    for (const oldest of this.items.keys()) {
      if (this.size <= this.budget || oldest === frame) break;
      this.remove(oldest);
    }
  }

  /** @param {Frame} frame */
  touch(frame) {
    const item = this.items.get(frame);
    if (item && this.items.delete(frame)) this.items.set(frame, item);
  }

  /** @param {Frame} frame */
  remove(frame) {
    const item = this.items.get(frame);
    this.items.delete(frame);
    this.size -= item?.size ?? 0;
    item?.drop();
  }
}

const files = shared("files", () => new Cache(FILE_BYTES));
const bitmaps = shared("bitmaps", () => new Cache(BITMAP_BYTES));

/** For a page that must hold Python too. @param {{ files: number, bitmaps: number }} bytes */
export function limitFrames(bytes) {
  files.budget = bytes.files;
  bitmaps.budget = bytes.bitmaps;
}

/** One lab's frames, by their keys. */
export class Kept {
  /** @type {Map<string, Frame>} */
  frames = new Map();
  /** @type {(frame: Frame) => void} */ onDrop = () => {};

  /** @param {string} key */
  get(key) {
    return this.frames.get(key);
  }

  /** @param {Frame} frame */
  add(frame) {
    const old = this.get(frame.key);
    if (old) files.remove(old);
    this.frames.set(frame.key, frame);
    files.put(frame, frame.picture?.byteLength ?? 0, () => {
      this.frames.delete(frame.key);
      bitmaps.remove(frame);
      this.onDrop(frame);
    });
  }

  /** Free the decoded pictures, and keep their files. */
  undecode() {
    for (const frame of this.frames.values()) bitmaps.remove(frame);
  }

  clear() {
    for (const frame of this.frames.values()) files.remove(frame);
  }
}

/**
 * The file as an image, if the browser can make one before it next paints the page. It must never
 * be drawn itself, or the browser would cache its pixels, outside our budget.
 * @param {BufferSource | undefined} file
 */
async function imageOf(file) {
  const bytes = /** @type {{ toBase64?: () => string } | undefined} */ (file && bytesOf(file));
  if (!bytes?.toBase64) return;
  const image = new Image();
  image.src = `data:image/png;base64,${bytes.toBase64()}`;
  await 0; // the browser reads an address of data in a microtask
  return image.complete && image.width ? image : undefined;
}

/** @param {BufferSource} file */
const bytesOf = (file) =>
  ArrayBuffer.isView(file)
    ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
    : new Uint8Array(file);

/** How many more like this frame can be decoded without pushing it out. @param {Frame} frame */
export function roomBeside(frame) {
  const { picture } = frame.beneath ?? frame;
  if (!picture) return 0;
  const header = new DataView(bytesOf(picture).slice(16, 24).buffer); // a PNG's width and height
  const size = 4 * header.getUint32(0) * header.getUint32(4);
  return Math.max(0, Math.floor(bitmaps.budget / size) - 1);
}

/**
 * Give the frame its `bitmap`, which lasts until others push it out. Decoding in the background is
 * cheaper than `atOnce`, but its result waits behind a painting, which takes a notebook 10 ms.
 * @param {Frame} frame
 */
export function decode(frame, atOnce = false) {
  files.touch(frame);
  bitmaps.touch(frame);
  const file = () => new Blob(frame.picture ? [frame.picture] : [], { type: "image/png" });
  const bitmapOf = async () =>
    createImageBitmap((atOnce && (await imageOf(frame.picture))) || file());
  frame.decoding ??= bitmapOf().then((bitmap) => {
    frame.bitmap = bitmap;
    bitmaps.put(frame, 4 * bitmap.width * bitmap.height, () => {
      frame.bitmap = frame.decoding = undefined;
      bitmap.close();
    });
  });
  return frame.decoding;
}
