import { clamp } from "../ink/geometry.js";

/** In pixels, from the part and from the edges of the window. */
const GAP = 12;

/**
 * Moves a card to the side of a part that has the most room to spare. Where none has enough, as on a phone,
 * the card covers some of the part: that is better than a card that has to be scrolled.
 * @param {HTMLElement} card @param {DOMRect} part
 */
export function placeBeside(card, part) {
  card.style.maxHeight = `${innerHeight - 2 * GAP}px`;
  const { offsetWidth: width, offsetHeight: height } = card;
  const [x, y] = [part.left + (part.width - width) / 2, part.top + (part.height - height) / 2];
  const sides = [
    { x: part.right + GAP, y, spare: innerWidth - part.right - width },
    { x: part.left - GAP - width, y, spare: part.left - width },
    { x, y: part.bottom + GAP, spare: innerHeight - part.bottom - height },
    { x, y: part.top - GAP - height, spare: part.top - height },
  ];
  const best = sides.reduce((first, second) => (second.spare > first.spare ? second : first));
  const top = clamp(best.y, GAP, innerHeight - height - GAP);
  card.style.left = `${clamp(best.x, GAP, innerWidth - width - GAP)}px`;
  card.style.top = `${top}px`;
  card.style.maxHeight = `${innerHeight - top - GAP}px`;
}
