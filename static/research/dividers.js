/** The dividers and groupings on offer. */
/** @import {App} from "../app.js" */
/** @import {Divider} from "../ink/types.js" */
import { settings } from "../storage/settings.js";

export const DIVIDERS = new Map([
  ["default", "Our own model. It weighs a stroke's form, and its neighbours in space and time."],
  ["patel-v1", "The thesis's first tree. It tests real lengths, so calibrate the screen."],
  ["patel-v2", "The thesis's second tree. It needs ink with times, and a calibrated screen."],
  ["inkkit", "InkKit's linear classifier, on 13 of Rubine's features."],
  ["inkkit-2", "InkKit's classifier, with its second look at neighbouring strokes."],
]);

export const GROUPINGS = new Map([
  ["single", ""],
  ["intersecting", "Strokes that cross share one class."],
  ["close", "Strokes that cross, or whose ends nearly meet, share one class."],
]);

/** @param {Divider} divider */
export function isDefault({ name = "default", model, grouping = "single" }) {
  return !model && name === "default" && grouping === "single";
}

/** @param {Divider} divider */
export function nameOf({ name = "default", model, title = "a model file", grouping = "single" }) {
  return `${model ? title : name}${grouping === "single" ? "" : `, ${grouping}`}`;
}

/** For this sketch, and for new ones from now on. @param {App} app @param {Divider} divider */
export function useDivider(app, divider) {
  settings.set("divider", divider);
  app.sketch.setDivider(divider);
}
