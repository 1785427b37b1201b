/** Builds elements. Strings always become text, so nothing from a file or a link can become markup. */
import { ICONS } from "./icons.js";
import { describeKeys } from "./keys.js";

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [attributes] `onclick` and the like add listeners; false and undefined are left out
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @template {Element} E @param {E} element @param {Record<string, any> | null | undefined} attributes @param {(Child | Child[])[]} children */
function fill(element, attributes, children) {
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (name === "value" && "value" in element) element.value = value;
    else if (name === "style" && "style" in element) /** @type {CSSStyleDeclaration} */ (element.style).cssText = value;
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** @param {string} name a key of ICONS, or path data */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] ?? name }),
  );
}

/**
 * @typedef {object} ButtonOptions
 * @property {string} label
 * @property {(event: MouseEvent) => unknown} onClick
 * @property {string} [icon]
 * @property {boolean} [iconOnly]
 * @property {"primary" | "outline" | "danger"} [kind]
 * @property {string} [keys] a shortcut to mention in the tooltip
 */

/** @param {ButtonOptions} options */
export function button({ label, onClick, icon: name, iconOnly, kind, keys }) {
  return h(
    "button",
    {
      type: "button",
      class: ["button", kind, iconOnly && "icon-only"].filter(Boolean).join(" "),
      title: keys ? `${label} (${describeKeys(keys)})` : iconOnly && label,
      onclick: (/** @type {MouseEvent} */ event) => attempt(() => onClick(event)),
    },
    name && icon(name),
    h("span", { class: "label" }, label),
  );
}

/** Runs what a person asked for. A failure becomes a "failure" event, which messages.js shows. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    dispatchEvent(new CustomEvent("failure", { detail: error }));
  }
}

/** @param {Element} element @param {boolean} pressed */
export function setPressed(element, pressed) {
  element.setAttribute("aria-pressed", String(pressed));
}

/** Leaves equal text alone, which spares a layout after every stroke. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** "1 stroke", "1,200 strokes". @param {number} count @param {string} one */
export function plural(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** An element of index.html. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
