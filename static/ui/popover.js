/** @import {Point} from "../ink/types.js" */
/** @import {Child} from "./dom.js" */
import { clamp } from "../ink/geometry.js";
import { showModal } from "./dialog.js";
import { attempt, h, icon } from "./dom.js";
import { describeKeys } from "./keys.js";

/** In pixels, from the anchor and from the edges of the window. */
const GAP = 8;

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [icon]
 * @property {string} [keys]
 * @property {boolean} [checked]
 * @property {boolean} [toggle] shows `checked` as a switch, not as a choice among others
 * @property {boolean} [disabled]
 * @property {boolean} [submenu]
 */

/**
 * A small card beside an element or a point of the window, until a tap outside or Escape.
 * @param {Element | Point} anchor @param {{label: string, content: Child | Child[], onClose?: () => void}} options
 */
export function openPopover(anchor, { label, content, onClose }) {
  const popover = showModal(h("dialog", { class: "popover", "aria-label": label }, h("div", null, content)), onClose);
  const beside = anchor instanceof Element ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y);
  const { offsetWidth: width, offsetHeight: height } = popover;
  const below = innerHeight - beside.bottom > Math.min(height + 2 * GAP, beside.top);
  const room = (below ? innerHeight - beside.bottom : beside.top) - 2 * GAP;
  popover.style.maxHeight = `${room}px`;
  popover.style.top = `${below ? beside.bottom + GAP : beside.top - GAP - Math.min(height, room)}px`;
  popover.style.left = `${clamp(beside.left, GAP, innerWidth - width - GAP)}px`;
  return popover;
}

/** @param {Element | Point} anchor @param {MenuItem[][]} groups */
export function openMenu(anchor, groups, label = "Menu") {
  const rowOf = (/** @type {MenuItem} */ item) =>
    h(
      "button",
      {
        type: "button",
        class: "menu-item",
        role: item.checked === undefined ? "menuitem" : "menuitemcheckbox",
        "aria-checked": item.checked,
        "aria-haspopup": item.submenu ? "menu" : undefined,
        disabled: item.disabled,
        onclick: () => {
          popover.close();
          attempt(item.run);
        },
      },
      icon(item.icon ?? (item.checked && !item.toggle ? "check" : "")),
      h("span", null, item.label),
      item.keys && h("kbd", { "aria-hidden": true }, describeKeys(item.keys)),
      item.submenu && icon("right"),
      item.toggle ? h("i", { class: "switch" }) : item.icon && item.checked && icon("check"),
    );
  const rows = groups.filter(({ length }) => length).map((group) => h("div", { role: "group" }, group.map(rowOf)));
  const popover = openPopover(anchor, {
    label,
    content: h("div", { role: "menu", "aria-label": label, onkeydown: step }, rows),
  });
  return popover;
}

/** @param {KeyboardEvent} event */
function step(event) {
  const menu = /** @type {HTMLElement} */ (event.currentTarget);
  const items = [...menu.querySelectorAll("button")].filter(({ disabled }) => !disabled);
  const at = items.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}
