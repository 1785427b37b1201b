/** @import {App, Command} from "../app.js" */
/** @import {MenuItem} from "../ui/popover.js" */
import { button, byId } from "../ui/dom.js";
import { openMenu } from "../ui/popover.js";

/** @param {App} app */
export function install(app) {
  /** @param {Command["menu"]} name @returns {MenuItem[]} */
  const items = (name) =>
    app.commands
      .filter(({ menu }) => menu === name)
      .map(({ enabled, checked, ...item }) => ({
        ...item,
        checked: checked?.(),
        toggle: !!checked,
        disabled: enabled?.() === false,
      }));

  /** @param {string} label @param {string} icon @param {Command["menu"]} name @returns {MenuItem} */
  const submenu = (label, icon, name) => ({
    label,
    icon,
    submenu: true,
    run: () => openMenu(opener, togglesFirst(items(name)), label),
  });

  const open = () =>
    openMenu(opener, [
      [...items("sketch"), submenu("Save as", "download", "save")],
      items("edit"),
      [submenu("View", "eye", "view"), ...items("more")],
    ]);
  /** @type {HTMLButtonElement} */
  const opener = button({ label: "Menu", icon: "menu", iconOnly: true, onClick: open });
  opener.setAttribute("aria-haspopup", "menu");
  byId("sketch-bar").prepend(opener);
}

/** @param {MenuItem[]} items */
function togglesFirst(items) {
  return [items.filter(({ toggle }) => toggle), items.filter(({ toggle }) => !toggle)];
}
