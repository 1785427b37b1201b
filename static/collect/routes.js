/** Which screen is shown lives in the address, so that a reload comes back to it. */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {import("../ui/dom.js").Child[]} content
 * @property {(leaving: AbortSignal) => void} [mount] runs once the content is in the document
 */
/** @typedef {{screen?: string, study?: string, writer?: string, diagram?: string, mode?: string}} Route */

/** @returns {Route} */
export function currentRoute() {
  return Object.fromEntries(new URLSearchParams(location.hash.replace(/^#\/?/, "")));
}

/** Leaves no history, so that Back never takes a participant to somebody else's screen. @param {Route} route */
export function setAddress(route) {
  history.replaceState(null, "", `#/${new URLSearchParams(route)}`);
}

/** @param {Route} [route] left out, the screen is drawn afresh */
export function go(route = currentRoute()) {
  setAddress(route);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
