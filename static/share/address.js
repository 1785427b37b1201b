/** Where a link points, and who can reach that place. */

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
/** Private, link-local and carrier ranges, local domains, and names without a dot. */
const LOCAL_NETWORK = [
  /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/,
  /^\[f[cde]/,
  /\.(local|lan|home|internal|home\.arpa)$/,
  /^[^.:]+$/,
];

/**
 * The link to a fragment, at the public address if the build was given one.
 * @param {string} fragment with its "#" @param {string} [file] a page of the site other than the main one
 */
export function linkTo(fragment, file = "./") {
  const site = document.querySelector('meta[name="public-url"]')?.getAttribute("content");
  return new URL(file + fragment, site ? site.replace(/\/?$/, "/") : location.href).href;
}

/** A sentence on who can open the link, unless anyone can. @param {string} link */
export function reachOf(link) {
  const { hostname } = new URL(link);
  if (LOOPBACK.test(hostname))
    return "This link opens only on this computer, while it serves Strokewise. To reach others, send a file or an image.";
  if (LOCAL_NETWORK.some((pattern) => pattern.test(hostname))) {
    return `This link opens only for people on the same network, while ${hostname} serves Strokewise.`;
  }
  return undefined;
}
