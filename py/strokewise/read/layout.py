"""Where writing lies: the lines of a label, and the order of a page's labels."""

from collections.abc import Sequence

import numpy as np

from strokewise.ink import Floats, Ints
from strokewise.ink.geometry import bounds
from strokewise.read.trace import Ink

Boxes = Sequence[Sequence[float]] | Floats

# Lengths are in letter heights.
# Strokes that are all this flat, as in "=" or "--", have no letter height to go by.
FLAT = 0.02
# A stroke lower than this is a dot, bar or comma. It joins a line and never starts one.
MARK_HEIGHT = 0.45
# A stroke this far above or below the nearby writing of every line starts a new one.
LINE_DISTANCE = 1.0
# A stroke that carries on to the right of the last one seems this much closer to that line.
ONWARD_BONUS = 0.6
# A mark seems this much closer to the line of a letter drawn just before or after it.
NEIGHBOUR_BONUS = 0.3
# Only this many of the latest letters are compared, which keeps a whole page linear in time.
REMEMBERED = 600


def letter_height(heights: Floats) -> float:
    """The median of the strokes' heights, each weighted by itself so that dots and bars have no say."""
    ranked = np.sort(heights)
    return float(ranked[np.searchsorted(ranked.cumsum(), ranked.sum() / 2)])


def split_lines(ink: Ink) -> list[Ink]:
    """The lines from top to bottom, each in drawing order.

    A stroke is compared with the part of each line that is nearest to it, so lines may slope and bend.
    """
    boxes = np.array([bounds(stroke) for stroke in ink])
    heights = boxes[:, 3] - boxes[:, 1]
    letter = letter_height(heights)
    if letter <= FLAT * np.ptp(boxes[:, ::2]) / len(ink):
        return [ink]
    boxes = (boxes - np.tile(boxes[0, :2], 2)) / letter
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    is_mark = heights < MARK_HEIGHT * letter
    letters = np.flatnonzero(~is_mark)
    line_of = np.zeros(len(ink), np.intp)

    def offsets(stroke: int, others: Ints) -> Floats:
        """How far the stroke's middle is above or below each line, judged by `others`."""
        x, y = middles[stroke]
        gaps = np.maximum(np.maximum(boxes[others, 0] - x, x - boxes[others, 2]), 0)
        weights = heights[others] / (1 + gaps) ** 3
        totals = np.bincount(line_of[others], weights)
        with np.errstate(invalid="ignore"):
            levels = np.bincount(line_of[others], weights * middles[others, 1]) / totals
        return np.where(totals > 0, np.abs(y - levels), np.inf)

    for count, stroke in enumerate(letters[1:], start=1):
        distances, last = offsets(stroke, letters[max(0, count - REMEMBERED) : count]), letters[count - 1]
        if middles[stroke, 0] > boxes[last, 2]:
            distances[line_of[last]] -= ONWARD_BONUS
        line_of[stroke] = distances.argmin() if distances.min() < LINE_DISTANCE else line_of.max() + 1
    if not line_of.any():
        return [ink]
    for mark in np.flatnonzero(is_mark).tolist():
        count = int(np.searchsorted(letters, mark))
        distances = offsets(mark, letters[max(0, count - REMEMBERED) : count + REMEMBERED])
        distances[line_of[letters[max(0, count - 1) : count + 1]]] -= NEIGHBOUR_BONUS
        line_of[mark] = distances.argmin()
    lines = [np.flatnonzero(line_of == line) for line in range(line_of.max() + 1)]
    lines.sort(key=lambda members: middles[members, 1].mean())
    return [[ink[stroke] for stroke in members.tolist()] for members in lines]


def reading_order(boxes: Boxes) -> list[int]:
    return [index for row in reading_rows(boxes) for index in row]


def reading_rows(boxes: Boxes) -> list[list[int]]:
    """Indices of `boxes` (left, top, right, bottom) in rows from the top, and from the left within a row.

    Two boxes share a row if the middle of one is level with the other. A row is judged by its flattest
    box, so one tall label does not pull everything beside it into one row.
    """
    rows: list[list[int]] = []
    row_top = row_bottom = -np.inf
    for index in sorted(range(len(boxes)), key=lambda index: boxes[index][1]):
        _, top, _, bottom = boxes[index]
        starts_row = (top + bottom) / 2 > row_bottom and (row_top + row_bottom) / 2 < top
        if starts_row:
            rows.append([])
        if starts_row or bottom - top < row_bottom - row_top:
            row_top, row_bottom = top, bottom
        rows[-1].append(index)
    return [sorted(row, key=lambda index: boxes[index][0]) for row in rows]
