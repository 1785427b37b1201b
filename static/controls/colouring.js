/** Sends the ink to Python, and takes its guesses back. */

/** @param {import("../app.js").App} app */
export function install(app) {
  const { engine, surface } = app;
  /** @type {Map<number, number>} when the pen left each stroke that has no colour yet */
  const penUps = new Map();
  const sendInk = () => engine.setInk({ strokes: app.sketch.strokes, units_per_mm: app.sketch.unitsPerMm });

  app.on("sketch", ({ divider }) => {
    penUps.clear();
    // Python reports only what changes, and this sketch needs every answer even if its ink is the same.
    engine.setInk({ strokes: [] });
    engine.setDivider(divider);
    sendInk();
  });
  app.on("change", ({ ink, divider }) => {
    if (divider) engine.setDivider(app.sketch.divider);
    if (ink) sendInk();
  });
  surface.on("drawn", ({ id }) => penUps.set(id, surface.pointers.liftedAt));

  engine.addEventListener("classes", (event) => {
    /** @type {import("../ink/types.js").Guess[]} */
    const guesses = /** @type {CustomEvent} */ (event).detail;
    if (app.sketch.keepClasses) return;
    app.sketch.setGuesses(guesses);
    const fresh = guesses.filter(({ id }) => penUps.has(id));
    if (fresh.length) surface.paintNow();
    for (const { id } of fresh) {
      performance.measure("pen-up-to-colour", { start: penUps.get(id) });
      penUps.delete(id);
    }
  });
}
