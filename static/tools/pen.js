import { Capture } from "./capture.js";

/** @type {import("../canvas/pointers.js").Tool} */
export const pen = {
  id: "pen",
  label: "Pen",
  icon: "pen",
  keys: "p",
  begin(first, surface) {
    const capture = new Capture(surface.view.scale, surface.view.state.zoom);
    capture.add(first);
    if (surface.selection.size) surface.select([]);
    surface.showWet(capture.stroke());
    return {
      move(samples) {
        for (const sample of samples) capture.add(sample);
        surface.showWet(capture.stroke());
      },
      end(lift) {
        if (lift) capture.addLift(lift);
        surface.emit("drawn", surface.sketch.draw(capture.stroke()));
        surface.showWet(null);
      },
      cancel: () => surface.showWet(null),
    };
  },
};
