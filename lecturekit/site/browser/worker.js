// A pipe between a page and its labs' controllers, in a thread of its own.

import { contentOf, fetched, free } from "./bytes.js";
import { Python } from "./python.js";

/** @import { News, Program, Request } from "./types.d.ts" */

const RUNTIME_BYTES = 9e6;

/** @param {News} news */
const report = (news) => postMessage(news);
/** @param {any} error */
const fail = (error) =>
  report({ kind: "failed", reason: `${error}`, isCrash: Boolean(error?.pyodide_fatal_error) });

// Every download is counted as it comes, so the page can tell a slow one from one that has stalled.
const arrived = { bytes: 0, expected: RUNTIME_BYTES, toldAt: 0 };
/** @param {number} bytes */
const hear = (bytes) => {
  arrived.bytes += bytes;
  if (performance.now() < arrived.toldAt + 100) return;
  arrived.toldAt = performance.now();
  report({ kind: "progress", share: arrived.bytes / arrived.expected });
};
const plainFetch = fetch;
/** For Pyodide's own downloads. @type {typeof fetch} */
const countedFetch = async (...request) => {
  const response = await plainFetch(...request);
  const counter = new TransformStream({
    transform(chunk, next) {
      hear(chunk.byteLength);
      next.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter), response);
};
self.fetch = countedFetch;

// If its WebAssembly cannot be had, Pyodide only logs that, and waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) => {
  const made = instantiate(...given);
  made.catch(fail);
  return made;
};

/** @param {string} address */
const fetchedNow = (address) => {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    return contentOf(request);
  } catch (error) {
    fail(error); // Python is in the middle of opening a file, and cannot go on
    throw error;
  }
};

/** Answer Pyodide's request for its WebAssembly from a compressed copy. @param {string} address */
const supplyWasm = (address) => {
  const arriving = countedFetch(address);
  self.fetch = async (wanted, options) => {
    if (!`${wanted}`.endsWith("pyodide.asm.wasm")) return countedFetch(wanted, options);
    const body = (await arriving).body?.pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
};

/** @type {Python | undefined} */ let python; // one serves all of a page's notebooks

// Until Pyodide has started, a download of its own that fails may have nobody waiting for it.
self.onunhandledrejection = (event) => {
  if (python?.pyodide) return;
  event.preventDefault();
  fail(event.reason);
};

/** Get ready to run a notebook. @param {Request} request its first */
const begin = async ({ root, program: address, needs }) => {
  /** @param {string} file */
  const locate = (file) => new URL(file, root).href;
  /** @type {Program} */
  const program = JSON.parse(new TextDecoder().decode(await fetched(locate(address))));
  if (!python && program.wasm) supplyWasm(locate(program.wasm));
  python ??= new Python(program, locate, (part) => fetched(part, { hear }), fetchedNow);
  const parts = program.parts.map(([part]) => part);

  arrived.expected += program.parts.slice(0, needs).reduce((sum, [, size]) => sum + size, 0);
  await Promise.all([python.started, python.foresee(parts.slice(0, needs))]);
  if (!program.stdlib) await python.loadWheels(program.imports);
  const { pyodide } = python;
  const { Session } = pyodide.pyimport("lecturekit.site.browser.session");
  const { Workbook } = pyodide.pyimport("lecturekit.site.browser.workbook");
  const session = Session(pyodide.toPy(program.cells));
  /** @param {string} said */
  const tell = (said) => report({ kind: "said", id: calling, said: JSON.parse(said) });
  return { python, parts, session, workbook: Workbook(session, tell) };
};

/** @type {Map<string, ReturnType<typeof begin>>} */ const begun = new Map();
let calling = 0;
/** @type {Promise<unknown>} */ let calls = Promise.resolve();

/** @type {(request: Request, earlierCalls: Promise<unknown>) => Promise<void>} */
const serve = async (request, earlierCalls) => {
  const { program, needs } = request;
  const beginning = begun.get(program) ?? begin(request);
  begun.set(program, beginning);
  const { python, parts, session, workbook } = await beginning;
  if ("call" in request || !request.event) await python.foresee(parts.slice(0, needs));
  await earlierCalls; // a lab draws the answers that were sent before it
  if ("call" in request) {
    const { id, module, name, args } = request.call;
    calling = id;
    report({
      kind: "result",
      id,
      ...JSON.parse(workbook.call(JSON.stringify([module, name, args]))),
    });
    return python.shed();
  }
  const { lab, inSight, event } = request;
  const answer = session.answer(JSON.stringify([lab.cell, lab.name, inSight, event]));
  if (!event) return report({ kind: "ready", number: lab.number });
  const reply = answer.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  answer.destroy();
  report({ kind: "reply", number: lab.number, reply });
  if (reply.picture) free(reply.picture);
  python.shed();
  // The rest comes before a move has to wait for it. If it cannot, that move will say so.
  python.foresee(parts).catch(() => {});
};

/** @param {MessageEvent<Request>} message */
self.onmessage = ({ data }) => {
  const serving = serve(data, calls).catch(fail);
  if ("call" in data) calls = serving;
};
