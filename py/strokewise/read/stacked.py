"""A stacked fraction, rewritten in ink as the one line that a person would type: (a+b)/2."""

import numpy as np
from numpy.typing import NDArray

from strokewise.ink import Floats
from strokewise.ink.geometry import bounds
from strokewise.read.layout import MARK_HEIGHT, letter_height
from strokewise.read.trace import Ink

# Lengths are in letter heights. A fraction bar is at least this long, and at most this steep.
LEAST_BAR, FLATNESS = 0.8, 0.2
# The writing beside a bar is within this distance of its level, and the parts within twice that.
# An underlined heading has nothing beside it, and a dash in a paragraph has whole lines around it.
BESIDE = 1.0
# A part this many times as wide as it is high holds several characters, and gets brackets.
BRACKETED = 2.2
GAP, SPACE = 0.3, 0.8
_SLASH = np.array([[0.5, -0.7], [0, 0.7]])
_BRACKET = np.column_stack((0.3 - 0.3 * np.sin(np.linspace(0, np.pi, 9)), np.linspace(-0.7, 0.7, 9)))


def unstacked(ink: Ink) -> Ink:
    """The ink as it is, unless it is a line of writing with a stacked fraction in it."""
    boxes = np.array([bounds(stroke) for stroke in ink])
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    x, y = (boxes[:, :2] + boxes[:, 2:]).T / 2
    letter = letter_height(heights)
    lengths = widths * (heights < FLATNESS * widths)
    bar = int(lengths.argmax())
    before, after = x < boxes[bar, 0] - GAP * letter, x > boxes[bar, 2] + GAP * letter
    beside, drop = before | after, y - y[bar]
    above, below = ~beside & (drop < 0), ~beside & (drop > 0)
    is_letter = heights > MARK_HEIGHT * letter
    if (
        lengths[bar] < LEAST_BAR * letter
        or not all((part & is_letter).any() for part in (beside, above, below))
        or (np.abs(drop) > np.where(beside, BESIDE, 2 * BESIDE) * letter).any()
        or (~beside & is_letter & (np.abs(drop) < heights / 4)).any()
    ):
        return ink

    def part(chosen: NDArray[np.bool_]) -> list[Floats]:
        return [(ink[index] - (x[bar], y[bar])) / letter for index in np.flatnonzero(chosen).tolist()]

    fraction = _in_a_row([*_bracketed(part(above)), [_SLASH], *_bracketed(part(below))], GAP)
    return _in_a_row([part(before), fraction, part(after)], SPACE)


def _bracketed(ink: Ink) -> list[Ink]:
    left, top, right, bottom = bounds(np.concatenate(ink))
    level = [stroke - (0, (top + bottom) / 2) for stroke in ink]
    return [[_BRACKET], level, [_BRACKET * (-1, 1)]] if right - left > BRACKETED * (bottom - top) else [level]


def _in_a_row(parts: list[Ink], gap: float) -> Ink:
    row: list[Floats] = []
    pen = 0.0
    for ink in filter(None, parts):
        left, _, right, _ = bounds(np.concatenate(ink))
        row += [stroke + np.array([pen - left, 0]) for stroke in ink]
        pen += right - left + gap
    return row
