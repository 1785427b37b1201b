"""Which strokes a stroke looks at: a few on each side in drawing order, and the nearest in space.

The search is bounded in distance, in number and in drawing order. So its cost for one stroke is
the same on any page, even a dense scribble, and an edit can affect only the strokes around it.
"""

import numpy as np

from strokewise.features.traces import OUTLINE_SEGMENTS, Traces
from strokewise.ink import Floats, Ints

IN_ORDER = np.array([-1, -2, -3, 1, 2, 3])
NEAREST = 10
NEIGHBOURS = len(IN_ORDER) + NEAREST
NOBODY = -1

REACH = 8
"""In sizes of the larger of two strokes: far enough to span the gap between columns of a table."""
WINDOW = 256
"""How far to search on each side in drawing order: enough for a table that is ruled, then filled in."""

_BEYOND_ORDER = np.arange(IN_ORDER.max() + 1, WINDOW + 1)
# Of strokes that are equally near, the one drawn closest in order comes first.
_SEARCHED = np.stack((-_BEYOND_ORDER, _BEYOND_ORDER), axis=1).ravel()
_OFFSETS = np.concatenate((IN_ORDER, _SEARCHED))


def distances(traces: Traces, rows: Ints, others: Ints) -> Floats:
    """From the nearest of each row's start, middle and end to the box of each of its `others`.

    Those points find what a line connects, and what a small stroke touches or lies in.
    The distance is squared, and infinite beyond the reach.
    """
    low, high, size = traces["low"], traces["high"], traces["size"]
    left, top, right, bottom = low.real[others], low.imag[others], high.real[others], high.imag[others]
    nearest = np.full(left.shape, np.inf)
    for probe in traces["outline"][rows, :: OUTLINE_SEGMENTS // 2].T:
        x, y = probe.real[:, None], probe.imag[:, None]
        across = np.minimum(np.maximum(x, left), right) - x
        down = np.minimum(np.maximum(y, top), bottom) - y
        nearest = np.minimum(nearest, across * across + down * down)
    reach = REACH * np.maximum(size[rows, None], size[others])
    return np.where(nearest <= reach * reach, nearest, np.inf)


def find_neighbours(traces: Traces, rows: Ints, last: Ints | None = None) -> tuple[Ints, Floats]:
    """Each row's `NEIGHBOURS` positions (or `NOBODY`), and the `distances` of its farthest in space.

    `last` hides the strokes after a position from each row, as if they were not drawn yet.
    """
    candidates = rows[:, None] + _OFFSETS
    apart = distances(traces, rows, candidates.clip(0, len(traces) - 1))
    apart[(candidates < 0) | (candidates > (len(traces) - 1 if last is None else last[:, None]))] = np.inf

    # A float's bits sort as the float does. The column in the low bits breaks ties the same way everywhere.
    bits = apart[:, len(IN_ORDER) :].astype(np.float32).view(np.int32).astype(np.int64)
    keys = bits << 16 | np.arange(len(IN_ORDER), len(_OFFSETS))
    columns = np.empty((len(rows), NEIGHBOURS), np.intp)
    columns[:, : len(IN_ORDER)] = np.arange(len(IN_ORDER))
    columns[:, len(IN_ORDER) :] = np.sort(np.partition(keys, NEAREST - 1)[:, :NEAREST]) & 0xFFFF

    chosen = np.arange(len(rows))[:, None], columns
    apart = apart[chosen]
    return np.where(apart < np.inf, candidates[chosen], NOBODY), apart[:, -1]
