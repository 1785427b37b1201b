/** Makes workers. A worker's first messages are kept until someone listens, so one can start early. */

/** @typedef {{worker: Worker, listen: (listener: (message: any) => void) => void}} Spawned */

/** The worker that early.js started, or else a new one. @returns {Spawned} */
export function spawn() {
  const early = window.earlyWorker;
  delete window.earlyWorker;
  if (early) return early;

  const worker = new Worker(WORKER_URL, { type: "module" });
  /** @type {object[]} */
  const unheard = [];
  /** @type {(message: any) => void} */
  let deliver = (message) => void unheard.push(message);
  worker.onmessage = (event) => deliver(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    const message = event.message || "its worker could not be downloaded. Check the connection.";
    deliver({ kind: "crashed", message });
  };
  return {
    worker,
    listen(listener) {
      deliver = listener;
      for (const message of unheard) queueMicrotask(() => listener(message));
    },
  };
}
