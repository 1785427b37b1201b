import { encode } from "uqr";
import { svg } from "../ui/dom.js";

/** The light margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;
/** A camera needs modules about this many CSS pixels wide. */
const MODULE_PIXELS = 3;
const SMALLEST_PIXELS = 280;

/** Dark on light in both themes, since some scanners read nothing else. @param {string} link */
export function qrCode(link) {
  const { data, size } = encode(link, { ecc: "L", border: QUIET_ZONE });
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const width = Math.max(size * MODULE_PIXELS, SMALLEST_PIXELS);
  return svg(
    "svg",
    { class: "share-qr", role: "img", "aria-label": "QR code of the link", viewBox: `0 0 ${size} ${size}`, width },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: modules.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}
