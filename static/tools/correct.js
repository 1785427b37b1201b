import { loop } from "./lasso.js";

/** A tap flips a stroke's class. A loop selects several, to be labelled together. @type {import("../canvas/pointers.js").Tool} */
export const correct = {
  id: "correct",
  label: "Correct",
  icon: "swap",
  keys: "c",
  hint: "Tap a stroke to flip its class, or loop round several",
  cursor: "pointer",
  begin: loop,
  tap({ stroke }, surface) {
    surface.select([]);
    if (stroke) surface.sketch.setLabel([stroke.id], surface.sketch.classOf(stroke) === "text" ? "shape" : "text");
  },
};
