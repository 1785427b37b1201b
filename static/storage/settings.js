import { Emitter } from "../emitter.js";
import { CSS_UNITS_PER_MM } from "../ink/types.js";

const PREFIX = "strokewise.v1.";

/** @typedef {{change: string}} SettingsEvents */

/**
 * Small JSON values by name. Where storage is blocked or full, they last for the visit.
 * @extends {Emitter<SettingsEvents>}
 */
class Settings extends Emitter {
  /** @type {Map<string, unknown>} */
  #unstored = new Map();
  #storage;

  /** @param {() => Storage} storage even looking at a blocked storage throws */
  constructor(storage) {
    super();
    this.#storage = storage;
  }

  /** @template T @param {string} key @param {T} [fallback] @returns {T} */
  get(key, fallback) {
    try {
      return this.#unstored.get(key) ?? JSON.parse(this.#storage().getItem(PREFIX + key) ?? "null") ?? fallback;
    } catch {
      return /** @type {T} */ (fallback);
    }
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      this.#storage().setItem(PREFIX + key, JSON.stringify(value ?? null));
      this.#unstored.delete(key);
    } catch {
      this.#unstored.set(key, value);
    }
    this.emit("change", key);
  }
}

export const settings = new Settings(() => localStorage);
/** Each tab has its own, and keeps them over a reload. */
export const tabSettings = new Settings(() => sessionStorage);

/** CSS pixels to a millimetre on this screen. */
export function screenUnitsPerMm() {
  return settings.get("unitsPerMm", CSS_UNITS_PER_MM);
}
