/** @import {Tap, Tool} from "../canvas/pointers.js" */
import { pan } from "./pan.js";

/** A tool that only listens for taps. A drag pans. @param {Omit<Tool, "begin" | "tap"> & {onTap: (tap: Tap) => void}} options @returns {Tool} */
export function tapTool({ onTap, ...tool }) {
  return { cursor: "pointer", ...tool, begin: pan.begin, tap: onTap };
}
