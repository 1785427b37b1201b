/** @type {import("../canvas/pointers.js").Tool} */
export const pan = {
  id: "pan",
  label: "Pan",
  icon: "hand",
  keys: "h",
  cursor: "grab",
  begin(first, { view, fixedView }) {
    let last = first.screen;
    return {
      move(samples) {
        const { screen } = samples[samples.length - 1];
        if (!fixedView) view.panBy(screen.x - last.x, screen.y - last.y);
        last = screen;
      },
      end() {},
      cancel() {},
    };
  },
};
