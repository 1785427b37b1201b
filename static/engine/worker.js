/** The one worker: passes the page's messages to Python's session, and steps it until it has no work. */

import { startPython } from "./python.js";

/** Progress is for the eye, so more often than this is waste. */
const PROGRESS_MS = 100;

let progressAt = 0;
/** @param {object} message */
function postProgress(message) {
  if (performance.now() - progressAt < PROGRESS_MS) return;
  progressAt = performance.now();
  postMessage(message);
}

const started = startPython((done) => postProgress({ kind: "loading", done })).then(({ pyodide, loadRest }) => {
  const session = pyodide.runPython("from strokewise.browser.session import Session; Session()");
  postMessage({ kind: "ready" });
  return { pyodide, loadRest, session };
});
started.catch((error) => postMessage({ kind: "failed", message: error.message }));

/** @type {Promise<void> | undefined} */
let rest;
let hasRest = false;
/** Fetches what the first colour did not need. After a failure, the next need tries again. */
function needRest() {
  rest ??= started
    .then(({ loadRest }) => loadRest())
    .then(() => {
      hasRest = true;
    })
    .catch((error) => {
      rest = undefined;
      throw error;
    });
  return rest;
}

/** Edits and choices of divider keep their order. Calls wait beside them, and hold none of them up. */
let edits = Promise.resolve();
/** @type {Set<number>} */
const waitingCalls = new Set();

self.onmessage = ({ data: { bytes, ...request } }) => {
  if (request.kind === "call") void call(request, bytes);
  else if (request.kind === "rest") needRest().catch(() => {});
  else edits = edits.then(() => edit(request));
};

/** @param {Record<string, any>} request */
async function edit(request) {
  if (request.kind === "cancel") waitingCalls.delete(request.id);
  try {
    if (request.kind === "divider") await needRest();
  } catch (error) {
    return postMessage({ kind: "refused", message: /** @type {Error} */ (error).message });
  }
  await deliver(request);
}

/** @param {Record<string, any>} request @param {Uint8Array | undefined} bytes */
async function call(request, bytes) {
  waitingCalls.add(request.id);
  try {
    await Promise.all([needRest(), edits]);
  } catch (error) {
    return postMessage({ kind: "error", id: request.id, message: /** @type {Error} */ (error).message });
  }
  if (waitingCalls.delete(request.id)) await deliver(request, bytes);
}

/** @param {object} request @param {Uint8Array} [bytes] */
async function deliver(request, bytes) {
  const { session, pyodide } = await started;
  const view = bytes && pyodide.toPy(bytes);
  const data = view?.tobytes();
  session.receive(JSON.stringify(request), data);
  view?.destroy();
  data?.destroy();
  schedule();
}

// A message to oneself lets the page's messages in between steps, without a timer's least delay.
const turns = new MessageChannel();
let scheduled = false;
function schedule() {
  if (!scheduled) turns.port2.postMessage(null);
  scheduled = true;
}

turns.port1.onmessage = async () => {
  const { session } = await started;
  scheduled = false;
  const stepped = session.step();
  if (!stepped) return;
  const [json, binary] = stepped.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  stepped.destroy();
  const reply = JSON.parse(json);
  if (reply.kind === "dividing" || reply.kind === "working") postProgress(reply);
  else if (reply.trace && !hasRest) divideWithRest(session, reply);
  else postWithBytes(reply, binary);
  schedule();
};

/** @param {{result?: unknown}} reply @param {Record<string, Uint8Array>} binary See `_split_bytes` in session.py. */
function postWithBytes(reply, binary) {
  const transfer = Object.values(binary).map((bytes) => bytes.buffer);
  if (transfer.length) reply.result = binary[""] ?? { ...Object(reply.result), ...binary };
  postMessage(reply, { transfer });
}

/**
 * Unusual ink may make the divider import a module that has not come yet.
 * @param {any} session @param {object} refusal
 */
function divideWithRest(session, refusal) {
  needRest().then(
    () => {
      session.divide_again();
      schedule();
    },
    () => postMessage(refusal),
  );
}

// The session catches Python's own errors, so whatever escapes has left the interpreter unusable.
self.onunhandledrejection = (event) => {
  event.preventDefault();
  postMessage({ kind: "crashed", message: String(event.reason?.message ?? event.reason) });
};

// A worker that is killed says nothing, but its lock comes free. Plain http has no locks.
const lock = `strokewise-worker-${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage({ kind: "locked", lock }))).catch(() => {});
