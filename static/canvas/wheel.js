/** @import {View} from "./view.js" */
import { clamp } from "../ink/geometry.js";

/** Firefox may count a wheel in lines. */
const LINE_PIXELS = 16;
const ZOOM_PER_PIXEL = 0.01;
/** A mouse notch reports about 100 pixels, a trackpad pinch a few: this makes both feel alike. */
const MAX_ZOOM_PIXELS = 20;

/** The wheel pans. With Ctrl or Cmd, which is also how a trackpad pinch arrives, it zooms. @param {HTMLElement} host @param {View} view */
export function followWheel(host, view) {
  const pointOf = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { left, top } = host.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  host.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
      const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
      if (event.ctrlKey || event.metaKey) {
        view.zoomBy(Math.exp(-clamp(dy, -MAX_ZOOM_PIXELS, MAX_ZOOM_PIXELS) * ZOOM_PER_PIXEL), pointOf(event));
      } else if (event.shiftKey && !dx) {
        view.panBy(-dy, 0);
      } else {
        view.panBy(-dx, -dy);
      }
    },
    { passive: false },
  );

  // Safari reports a trackpad pinch as a gesture instead. On a touch screen the pointer events already zoom.
  if (navigator.maxTouchPoints) return;
  let lastScale = 1;
  host.addEventListener("gesturestart", () => {
    lastScale = 1;
  });
  host.addEventListener("gesturechange", (event) => {
    const gesture = /** @type {MouseEvent & {scale: number}} */ (event);
    view.zoomBy(gesture.scale / lastScale, pointOf(gesture));
    lastScale = gesture.scale;
  });
}
