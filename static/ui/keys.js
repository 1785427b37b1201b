/** Shortcuts are written like "mod+shift+z", where "mod" is Cmd on Apple devices and Ctrl elsewhere. Spaces part alternatives. */

const APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** @type {Record<string, string>} */
const NAMES = { mod: APPLE ? "⌘" : "Ctrl", shift: "Shift", plus: "+", escape: "Esc", "-": "−" };

/** @param {string} keys */
export function describeKeys(keys) {
  const parts = keys.split(" ")[0].split("+");
  return parts.map((part) => NAMES[part] ?? part[0].toUpperCase() + part.slice(1)).join(" ");
}

/** @param {string} keys @param {KeyboardEvent} event */
export function matchesKeys(keys, { key, ctrlKey, metaKey, shiftKey, altKey }) {
  const name = key === "+" ? "plus" : key.toLowerCase();
  // Whether a digit or a sign needs Shift depends on the keyboard layout.
  const shifted = shiftKey && /^[a-z]+$/i.test(key);
  const pressed = `${ctrlKey || metaKey ? "mod+" : ""}${shifted ? "shift+" : ""}${name}`;
  return !altKey && keys.split(" ").includes(pressed);
}

/** Whether a key or clipboard event belongs to a field, a dialog or a menu, and not to the sketch. @param {Event} event */
export function isForControl({ target }) {
  const field = "textarea, select, [contenteditable], input:not([type=checkbox], [type=file])";
  return (target instanceof Element && !!target.closest(field)) || !!document.querySelector("dialog[open]");
}
