/** Makes workers. A worker's first messages are kept until someone listens, so one can start early. */

/** @typedef {{worker: Worker, listen: (listener: (message: any) => void) => void}} Spawned */

/** @type {Spawned | undefined} */
let early;

/** Lets Python load while the page's own modules still do. */
export function spawnEarly() {
  early = spawn();
}

/** @returns {Spawned} */
export function spawn() {
  if (early) {
    const waiting = early;
    early = undefined;
    return waiting;
  }
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {object[]} */
  const unheard = [];
  /** @type {(message: any) => void} */
  let deliver = (message) => void unheard.push(message);
  worker.onmessage = (event) => deliver(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    deliver({ kind: "crashed", message: event.message || "its worker could not be downloaded. Check the connection." });
  };
  return {
    worker,
    listen(listener) {
      deliver = listener;
      for (const message of unheard) queueMicrotask(() => listener(message));
    },
  };
}
