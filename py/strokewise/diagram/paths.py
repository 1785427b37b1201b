"""A page's strokes as the recogniser measures them: evenly resampled, each with its neighbours.

Time, pressure and physical size are left behind, so no answer depends on the pen or the zoom.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from strokewise.diagram.plane import Complexes, as_complex, corners_of, nearest_lines
from strokewise.ink import Floats, Ints, Steps
from strokewise.ink.geometry import resample

FINE_SEGMENTS = 192
"""Enough to show a small head drawn in one stroke with a long shaft."""
SEGMENTS = 48
IN_ORDER = np.array([-1, 1, -2, 2])
IN_SPACE = 8
NEIGHBOURS = len(IN_ORDER) + IN_SPACE
CHUNK = 160
"""Strokes or groups in one step of work."""

_DOT = 0.04
"""The size given to a dot, as a share of its neighbours', so that ratios of sizes stay finite."""


@dataclass(frozen=True)
class Paths:
    """One row a stroke, in drawing order."""

    fine: Complexes
    points: Complexes
    low: Complexes
    high: Complexes
    length: Floats
    size: Floats
    """The box's diagonal, and never zero."""
    p_text: Floats
    neighbours: Ints
    """Those `IN_ORDER`, then the nearest `IN_SPACE`. Where there is nobody, a stroke names itself."""

    def __len__(self) -> int:
        return len(self.fine)


def chunks(count: int) -> list[slice]:
    return [slice(start, min(start + CHUNK, count)) for start in range(0, count, CHUNK)]


def lay_out(strokes: Sequence[Floats], p_text: Floats) -> Steps[Paths]:
    fine = np.empty((len(strokes), FINE_SEGMENTS + 1), np.complex128)
    for chunk in chunks(len(strokes)):
        fine[chunk] = as_complex(np.array([resample(points, FINE_SEGMENTS + 1) for points in strokes[chunk]]))
        yield 0.0
    points = np.ascontiguousarray(fine[:, :: FINE_SEGMENTS // SEGMENTS])
    low, high = corners_of(fine)
    neighbours = yield from _find_neighbours(points)
    diagonal = abs(high - low)
    size = diagonal + _DOT * diagonal[neighbours].mean(axis=1)
    size[size == 0] = 1
    return Paths(fine, points, low, high, abs(np.diff(fine)).sum(axis=1), size, p_text, neighbours)


def _find_neighbours(points: Complexes) -> Steps[Ints]:
    """Strokes of one symbol meet at a start, middle or end, so nearness is measured from those."""
    own = np.arange(len(points))[:, None]
    in_order = own + IN_ORDER
    in_order = np.where((in_order < 0) | (in_order >= len(points)), own, in_order)

    probes = points[:, :: SEGMENTS // 2].ravel()
    found, distances = yield from nearest_lines(probes, points[:, ::2], IN_SPACE + 2)
    nearest_first = distances.reshape(len(points), -1).argsort(kind="stable")
    found = np.take_along_axis(found.reshape(len(points), -1), nearest_first, 1)
    listed = np.hstack((own, in_order, found, own.repeat(IN_SPACE, 1)))
    earlier = np.tri(listed.shape[1], k=-1, dtype=bool)
    repeated = ((listed[:, :, None] == listed[:, None, :]) & earlier).any(axis=2)
    skipped = 1 + len(IN_ORDER)
    listed, repeated = np.where(repeated, own, listed)[:, skipped:], repeated[:, skipped:]
    in_space = np.take_along_axis(listed, repeated.argsort(kind="stable")[:, :IN_SPACE], 1)
    return np.hstack((in_order, in_space))
