// Opens what archive.py packs.

/** @import { Bytes } from "./bytes.js" */

/** The entries of an archive that is no longer compressed. @type {(bytes: Bytes) => [any, Bytes][]} */
export const entriesOf = (bytes) => {
  let end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  /** @type {[unknown, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(4, end)));
  return index.map(([label, size]) => {
    end += size;
    return [label, bytes.subarray(end - size, end)];
  });
};

/** @param {Bytes} file */
export const unpacked = async (file) => {
  const stream = new Blob([file]).stream().pipeThrough(new DecompressionStream("gzip"));
  return entriesOf(new Uint8Array(await new Response(stream).arrayBuffer()));
};
