"""Which boxes overlap, found without comparing every box with every other.

Boxes are sorted along a Z-order curve, so that boxes near in the list are near on the page, and
are then merged two by two into a tree. A pair of branches is opened only if their boxes overlap,
so the work follows the number of overlaps.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from strokewise.ink.page import Floats, InkError, Ints, Stroke

MOST_OVERLAPS = 250_000_000
"""A full page of notes has under a million. This bounds what a page of noise can cost."""
_TOP_BRANCHES = 32
"""So few that comparing them all is quicker than descending to them."""
_PAIRS_AT_ONCE = 8192
"""Keeps memory flat and the working arrays in cache, however dense the ink."""
_NOWHERE = np.array([[np.inf], [np.inf], [-np.inf], [-np.inf]])
_SPREAD_MASKS = {
    16: 0x0000FFFF0000FFFF,
    8: 0x00FF00FF00FF00FF,
    4: 0x0F0F0F0F0F0F0F0F,
    2: 0x3333333333333333,
    1: 0x5555555555555555,
}


def stroke_boxes(strokes: Sequence[Stroke]) -> Floats:
    """Left, top, right and bottom of each stroke."""
    if not strokes:
        return np.empty((0, 4))
    points = np.concatenate([stroke.points for stroke in strokes])
    starts = np.cumsum([0, *(len(stroke.points) for stroke in strokes[:-1])])
    return np.hstack((np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)))


def overlapping_pairs(boxes: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Batches of (lower, higher) positions of boxes that overlap or touch, each pair once.

    Each row of `boxes` is left, top, right, bottom.
    """
    if len(boxes) < 2:
        return
    order = _z_order(boxes)
    levels = [np.ascontiguousarray(boxes[order].T)]
    while levels[-1].shape[1] > _TOP_BRANCHES:
        if levels[-1].shape[1] % 2:
            levels[-1] = np.hstack((levels[-1], _NOWHERE))
        even, odd = levels[-1][:, ::2], levels[-1][:, 1::2]
        levels.append(np.vstack((np.minimum(even[:2], odd[:2]), np.maximum(even[2:], odd[2:]))))

    found = 0
    for a, b in _descend(levels, *np.triu_indices(levels[-1].shape[1])):
        found += len(a)
        if found > MOST_OVERLAPS:
            raise InkError(f"the ink is too dense: its parts overlap over {MOST_OVERLAPS:,} times")
        a, b = order[a], order[b]
        yield np.minimum(a, b), np.maximum(a, b)


def _descend(levels: list[Floats], a: Ints, b: Ints) -> Iterator[tuple[Ints, Ints]]:
    *lower, (left, top, right, bottom) = levels
    # A branch is paired with itself too, to find the overlaps within it.
    kept = (a <= b if lower else a < b) & (left[a] <= right[b]) & (left[b] <= right[a])
    kept = np.flatnonzero(kept & (top[a] <= bottom[b]) & (top[b] <= bottom[a]))
    a, b = a[kept], b[kept]
    if not lower:
        yield a, b
        return
    for start in range(0, len(a), _PAIRS_AT_ONCE):
        i, j = 2 * a[start : start + _PAIRS_AT_ONCE], 2 * b[start : start + _PAIRS_AT_ONCE]
        yield from _descend(lower, np.concatenate((i, i, i + 1, i + 1)), np.concatenate((j, j + 1, j, j + 1)))


def _z_order(boxes: Floats) -> Ints:
    centres = boxes[:, :2] + boxes[:, 2:]
    centres -= centres.min(axis=0)
    cells = (centres / (centres.max() or 1) * (2**31 - 1)).astype(np.int64)
    for shift, mask in _SPREAD_MASKS.items():
        cells = (cells | cells << shift) & mask
    return np.argsort(cells[:, 0] | cells[:, 1] << 1)
