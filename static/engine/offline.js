/** Stores the whole site for use without a network. Plain http on a LAN has no service workers. */
export function keepOffline() {
  // A browser that forbids it, as some private windows do, still has a working page.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}
