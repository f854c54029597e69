// Downloads and streams, as bytes.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const STALL_MS = 20_000;
let lastHeard = 0; // of any download, since one may be waiting its turn behind the others

/** A browser lets tens of megabytes of buffers pile up before it collects them. @param {Bytes} bytes */
export const free = (bytes) => void bytes.buffer.transfer?.(0);

/** @type {(stream: ReadableStream<Bytes> | null, hear?: (size: number) => void) => Promise<Bytes>} */
export const gathered = async (stream, hear) => {
  /** @type {Bytes[]} */ const chunks = [];
  /** @param {Bytes} chunk */
  const write = (chunk) => {
    chunks.push(chunk);
    hear?.(chunk.length);
  };
  await stream?.pipeTo(new WritableStream({ write }));
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const chunk of chunks) {
    whole.set(chunk, end);
    end += chunk.length;
  }
  chunks.forEach(free);
  return whole;
};

/**
 * A response of any status, with its content. It fails if the network falls silent.
 * @type {(address: URL | string, options?: RequestInit, hear?: (size: number) => void) => Promise<[Response, Bytes]>}
 */
export const downloaded = async (address, options = {}, hear = undefined) => {
  options.signal?.throwIfAborted();
  const stopper = new AbortController();
  const { signal } = stopper;
  options.signal?.addEventListener("abort", () => stopper.abort(), { signal });
  lastHeard = Date.now();
  // Ticks are counted, and not seconds, since Python may hold this thread for longer than that.
  let [heard, silence] = [lastHeard, 0];
  const timer = setInterval(() => {
    silence = heard === lastHeard ? silence + 1000 : 0;
    heard = lastHeard;
    if (silence >= STALL_MS) stopper.abort(new Error(`${address} has stalled.`));
  }, 1000);
  try {
    const response = await fetch(address, { ...options, signal });
    const content = await gathered(response.body, (size) => {
      lastHeard = Date.now();
      hear?.(size);
    });
    return [response, content];
  } finally {
    clearInterval(timer);
  }
};

/** @type {(address: URL | string) => Promise<Bytes>} */
export const fetched = async (address) => {
  const [response, content] = await downloaded(address);
  if (!response.ok) throw new Error(`${address} gave the status ${response.status}.`);
  return content;
};
