/** @import {Divider} from "../ink/types.js" */
import { h } from "../ui/dom.js";
import { DIVIDERS, GROUPINGS } from "./dividers.js";
import { models } from "./models.js";

/**
 * A divider and a grouping, side by side.
 * @param {[divider: string, grouping: string]} labels
 * @param {(divider: Divider) => void} onPick
 */
export function dividerPicker(labels, onPick) {
  /** @type {Divider[]} */
  let choices = [];
  const onchange = () => onPick({ ...choices[dividers.selectedIndex], grouping: groupings.value });
  const dividers = h("select", { onchange });
  const groupings = h(
    "select",
    { onchange },
    [...GROUPINGS.keys()].map((name) => h("option", null, name)),
  );
  const fields = [dividers, groupings].map((select, index) => h("label", { class: "field" }, labels[index], select));

  /** @param {Divider} divider */
  function show({ name = "default", model, title, grouping = "single" }) {
    const current = model ? { model, title } : { name };
    choices = [
      ...[...DIVIDERS.keys()].map((name) => ({ name })),
      ...[...models].map(([title, model]) => ({ model, title })),
    ];
    const isCurrent = (/** @type {Divider} */ choice) =>
      model ? choice.model === model && choice.title === title : choice.name === name;
    // A link, or an older sketch, may bring a model that is not in the list.
    if (!choices.some(isCurrent)) choices.push(current);
    dividers.replaceChildren(
      ...choices.map((choice) =>
        h("option", { selected: isCurrent(choice) }, choice.name ?? choice.title ?? "a model file"),
      ),
    );
    groupings.value = grouping;
  }

  return { element: h("div", { class: "picker" }, fields), show };
}
