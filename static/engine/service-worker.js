/**
 * Keeps each version of the site whole in one cache: page, Python and models.
 *
 * Code and models have their hash in their name, so a page can only ever get its own. Pages come from
 * the network while there is one, so an update shows on the next visit. The browser activates a new
 * service worker only once the old one's tabs are closed, and until then their cache stays.
 */

const worker = /** @type {any} */ (self);
const ROOT = worker.registration.scope;
/** Other copies of Strokewise may share this host. */
const PREFIX = `strokewise ${ROOT} `;
const CACHE = PREFIX + SITE.version;
/** On a network slower than this, the stored page is the better one. */
const PATIENCE_MS = 2000;

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(storeSite());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  event.respondWith(request.mode === "navigate" ? freshPage(request) : storedOrFetched(request));
};

/** Pages go in last, so a cache that has a page has all it needs. Any wrong or missing file stops the update. */
async function storeSite() {
  const cache = await caches.open(CACHE);
  const names = Object.keys(SITE.hashes);
  const pages = names.filter((name) => name.endsWith(".html"));
  for (const batch of [names.filter((name) => !pages.includes(name)), pages]) {
    await Promise.all(batch.map(async (name) => cache.put(name, await obtain(name))));
  }
}

/** @param {string} name */
async function obtain(name) {
  const unchanged = name.startsWith("python/") && (await stored(name));
  if (unchanged) return unchanged;
  const response = await fetch(name, { integrity: SITE.hashes[name], cache: "no-cache" });
  // Some hosts redirect index.html to its folder, and a redirected answer may not be given to a navigation.
  return new Response(response.body, response);
}

async function takeOver() {
  const versions = await storedVersions();
  await Promise.all(versions.slice(0, Math.max(versions.indexOf(CACHE), 0)).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function freshPage(request) {
  const fetched = fetch(request);
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetched, timeout]).catch(() => undefined);
  if (response && response.status < 500) return response;
  return (await stored(new URL(request.url).pathname.replace(/\/$/, "/index.html"))) ?? fetched;
}

/** @param {Request} request */
async function storedOrFetched(request) {
  return (await stored(request.url)) ?? fetch(request);
}

/** From the newest version that has it. @param {string} url */
async function stored(url) {
  for (const cacheName of (await storedVersions()).reverse()) {
    const response = await caches.match(url, { cacheName, ignoreVary: true });
    if (response) return response;
  }
}

/** Oldest first. */
async function storedVersions() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}
