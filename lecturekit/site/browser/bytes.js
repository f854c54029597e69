// Downloads, by XMLHttpRequest. To hear how a `fetch` is doing we would have to read it as a
// stream, which leaves three times its size in garbage.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ signal?: AbortSignal, afresh?: boolean, hear?: (bytes: number) => void }} Options */

const STALL_MS = 20_000;
const RETRY_MS = [0, 2000, 10_000];
let lastHeard = 0; // of any download, since one may be waiting its turn behind the others

/** A browser lets tens of megabytes of buffers pile up before it collects them. @param {Bytes} bytes */
export const free = (bytes) => void bytes.buffer.transfer?.(0);

/**
 * The finished request, of any status. It fails if the network falls silent.
 * @type {(address: URL | string, options?: Options) => Promise<XMLHttpRequest>}
 */
export const downloaded = (address, { signal, afresh, hear } = {}) =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    /** @param {unknown} reason */
    const stop = (reason) => {
      reject(reason);
      request.abort();
    };
    const cancel = () => stop(signal?.reason);
    signal?.addEventListener("abort", cancel);
    lastHeard = Date.now();
    // Ticks are counted, and not seconds, since Python may hold this thread for longer than that.
    let [heard, silence, arrived] = [lastHeard, 0, 0];
    const timer = setInterval(() => {
      silence = heard === lastHeard ? silence + 1000 : 0;
      heard = lastHeard;
      if (silence >= STALL_MS) stop(new Error(`${address} has stalled.`));
    }, 1000);
    request.onprogress = ({ loaded }) => {
      lastHeard = Date.now();
      hear?.(loaded - arrived);
      arrived = loaded;
    };
    request.onloadend = () => {
      clearInterval(timer);
      signal?.removeEventListener("abort", cancel);
      if (request.status) resolve(request);
      else reject(new Error(`${address} could not be fetched.`));
    };
    request.open("GET", address);
    request.responseType = "arraybuffer";
    if (afresh) request.setRequestHeader("Cache-Control", "no-cache");
    request.send();
  });

/** @type {(request: XMLHttpRequest) => Bytes} */
export const contentOf = ({ status, response, responseURL }) => {
  if (status !== 200) throw new Error(`${responseURL} gave the status ${status}.`);
  return new Uint8Array(response);
};

/** @type {(address: URL | string, options?: Options) => Promise<Bytes>} */
export const fetched = (address, options) => downloaded(address, options).then(contentOf);

/** A browser says that it is online before requests get through, so `retry` is called a few times. */
export const whenOnline = (/** @type {() => unknown} */ retry) =>
  addEventListener("online", () => {
    for (const wait of RETRY_MS) setTimeout(retry, wait);
  });
