/** A resting palm looks like a finger, so once a pen has touched anything, fingers only pan and zoom. */
import { settings } from "../storage/settings.js";

export function fingersDraw() {
  return settings.get("fingersDraw", true);
}

/** @param {boolean} allowed */
export function setFingersDraw(allowed) {
  settings.set("fingersDraw", allowed);
}

// Only the first pen sets the switch, so that it stays where the person puts it.
addEventListener(
  "pointerdown",
  ({ pointerType }) => pointerType === "pen" && settings.get("fingersDraw", null) === null && setFingersDraw(false),
  { capture: true },
);
