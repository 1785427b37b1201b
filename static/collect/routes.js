/** Which screen is shown lives in the address, so that a reload comes back to it. */

/**
 * A screen's content. `mounted` runs once it is in the document, and may give back what undoes it.
 * @typedef {{title: string, content: import("../ui/dom.js").Child[], mounted?: () => (() => void) | void}} Screen
 */
/** @typedef {{screen?: string, study?: string, writer?: string, diagram?: string, mode?: string}} Route */

/** @returns {Route} */
export function currentRoute() {
  return Object.fromEntries(new URLSearchParams(location.hash.replace(/^#\/?/, "")));
}

/** Leaves no history, so that Back never takes a participant to somebody else's screen. @param {Route} [route] */
export function go(route = currentRoute()) {
  history.replaceState(null, "", `#/${new URLSearchParams(route)}`);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
