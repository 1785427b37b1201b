/**
 * iPadOS takes quick Pencil strokes for Scribble and double taps, whatever `touch-action` says, unless the touch is cancelled.
 * Safari also zooms the whole page on a pinch unless its own gesture events are.
 * @param {HTMLElement} canvas
 */
export function keepTouchesFromSystem(canvas) {
  for (const type of ["touchstart", "touchmove", "gesturestart", "contextmenu", "selectstart"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
}
