/** Light or dark: the system's choice unless the person has made another. */
import { Emitter } from "../emitter.js";
import { settings } from "../storage/settings.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @type {Emitter<{change: void}>} */
export const theme = new Emitter();

export function isDark() {
  return settings.get("dark", systemIsDark.matches);
}

/** Choosing what the system has goes back to following it. @param {boolean} dark */
export function setDark(dark) {
  settings.set("dark", dark === systemIsDark.matches ? null : dark);
  apply();
}

function apply() {
  const root = document.documentElement;
  root.dataset.theme = isDark() ? "dark" : "light";
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
  theme.emit("change", undefined);
}

systemIsDark.addEventListener("change", apply);
apply();
