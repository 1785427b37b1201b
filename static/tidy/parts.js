/** The parts of a drawing, as a person sees them. */

/** @import {Part} from "./types.js" */

/** Each with the correction that chooses it. @type {{name: string, icon: string, kind: string, heads?: number}[]} */
export const KINDS = [
  { name: "Rectangle", kind: "rectangle", icon: "M3 6h18v12H3z" },
  { name: "Ellipse", kind: "ellipse", icon: "M12 5.5a9.5 6.5 0 1 0 0 13 9.5 6.5 0 0 0 0-13z" },
  { name: "Diamond", kind: "diamond", icon: "M12 4l10 8-10 8-10-8z" },
  { name: "Parallelogram", kind: "parallelogram", icon: "M7 6h15l-5 12H2z" },
  { name: "Triangle", kind: "triangle", icon: "M12 4.5L21 19H3z" },
  { name: "Hexagon", kind: "hexagon", icon: "M7 5h10l5 7-5 7H7l-5-7z" },
  { name: "Cylinder", kind: "cylinder", icon: "M5 6.5a7 3 0 1 0 14 0 7 3 0 1 0-14 0v11a7 3 0 0 0 14 0v-11" },
  { name: "Line", kind: "line", heads: 0, icon: "M3 12h18" },
  { name: "Arrow", kind: "arrow", heads: 1, icon: "M3 12h18M16 7l5 5-5 5" },
  { name: "Two-way arrow", kind: "arrow", heads: 2, icon: "M3 12h18M16.5 7.5L21 12l-4.5 4.5M7.5 7.5L3 12l4.5 4.5" },
  { name: "Drawing", kind: "other", icon: "M3 16c3-8 7-12 8-10s-5 11-2 12 6-9 8-8-1 7 1 7 2-1 3-2" },
  { name: "Writing", kind: "text", icon: "text" },
];

/** @type {Record<string, string>} */
const ROLES = { textbox: "Text box", radio: "Radio button", checkbox: "Check box", combobox: "Combo box" };

/** @param {Part} part */
export function kindOf(part) {
  return KINDS.find(({ kind, heads }) => kind === part.kind && heads === part.heads) ?? KINDS[0];
}

/** @param {string} role */
export function roleName(role) {
  return ROLES[role] ?? role[0].toUpperCase() + role.slice(1);
}

/** Its text, or else its kind. @param {Part} part */
export function shortName(part) {
  return part.label?.text ?? kindOf(part).name;
}

/** For screen readers. @param {Part} part @param {(id: Part["from"]) => Part | undefined} nodeOf */
export function describe(part, nodeOf) {
  const [from, to] = [part.from, part.to].map(nodeOf);
  const ends = [from && ` from ${shortName(from)}`, to && ` to ${shortName(to)}`].join("");
  return `${kindOf(part).name}${ends}${part.label ? `: ${part.label.text ?? "unread handwriting"}` : ""}`;
}

/** Whether its writing stays as ink, and not by a person's choice. @param {Part} part */
export function isUnread({ label }) {
  return !!label && label.text === null && !label.typed;
}

/** Its own and its label's. @param {Part} part */
export function strokesOf({ strokes, label }) {
  return [...new Set([...strokes, ...(label?.strokes ?? [])])];
}
