/** The thesis's thresholds are physical lengths and CSS pixels are not, so the screen is measured against a bank card. */
import { round } from "../ink/geometry.js";
import { CSS_UNITS_PER_MM } from "../ink/types.js";
import { screenUnitsPerMm, settings } from "../storage/settings.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { toast } from "../ui/messages.js";

/** ISO/IEC 7810 ID-1: every bank card, and most identity cards. */
const CARD_MM = { long: 85.6, short: 53.98, corner: 3.18 };
/** CSS pixels to a millimetre: from a large monitor with the browser zoomed in, to a small phone. */
const RANGE = { min: 2, max: 8, step: 0.01 };
const KEY = "unitsPerMm";

export function isCalibrated() {
  return settings.get(KEY) !== undefined;
}

/** Says how the screen is measured, and offers to measure it. */
export function calibrationRow() {
  const state = h("p", { class: "muted" });
  const update = () => {
    state.textContent = isCalibrated()
      ? `This screen is calibrated: ${round(screenUnitsPerMm(), 2)} pixels to a millimetre.`
      : "This screen is not calibrated. The thesis's trees test real lengths, which pixels match only roughly.";
  };
  update();
  return h(
    "div",
    { class: "stack" },
    state,
    h(
      "div",
      { class: "row" },
      button({ label: "Calibrate the screen", kind: "outline", onClick: () => calibrate().then(update) }),
    ),
  );
}

/** @returns {Promise<void>} once the dialog has closed */
export function calibrate() {
  const card = h("div", { class: "bank-card" }, "Bank card");
  const slider = h("input", {
    type: "range",
    ...RANGE,
    value: screenUnitsPerMm(),
    "aria-label": "Size of the card",
    oninput: () => resize(),
  });
  const reading = h("output", { class: "muted" });
  // A phone is narrower than a card is long.
  const upright = innerWidth < CARD_MM.long * RANGE.max;

  function resize(steps = 0) {
    slider.stepUp(steps);
    const [long, short, corner] = Object.values(CARD_MM).map((mm) => `${mm * slider.valueAsNumber}px`);
    Object.assign(card.style, { width: upright ? short : long, height: upright ? long : short, borderRadius: corner });
    reading.value = `${slider.valueAsNumber.toFixed(2)} pixels to a millimetre`;
  }
  resize();

  return new Promise((resolve) => {
    const keep = (/** @type {number | undefined} */ unitsPerMm) => {
      settings.set(KEY, unitsPerMm);
      dialog.close();
      toast(
        `New sketches use ${round(unitsPerMm ?? CSS_UNITS_PER_MM, 2)} pixels to a millimetre. Ink already drawn keeps its size.`,
      );
    };
    /** @type {HTMLDialogElement} */
    const dialog = openDialog({
      title: "Calibrate the screen",
      content: [
        h(
          "p",
          null,
          "Hold a bank card against the screen, and size the outline to match it. Do this again if you change the browser's zoom.",
        ),
        h(
          "div",
          { class: "card-size" },
          button({ label: "Smaller", icon: "minus", iconOnly: true, onClick: () => resize(-1) }),
          slider,
          button({ label: "Larger", icon: "plus", iconOnly: true, onClick: () => resize(1) }),
        ),
        card,
      ],
      actions: [
        reading,
        isCalibrated() && button({ label: "Reset", kind: "outline", onClick: () => keep(undefined) }),
        button({ label: "It matches", kind: "primary", onClick: () => keep(slider.valueAsNumber) }),
      ],
      onClose: resolve,
    });
    dialog.classList.add("calibration");
  });
}
