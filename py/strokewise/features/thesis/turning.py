"""Curvature: directions, the angle turned at each sample, and cusps."""

from typing import NamedTuple

import numpy as np

from strokewise.features.thesis.batch import Batch, Complexes, shared
from strokewise.ink import Floats

CLOSED_DIRECTION = np.sqrt(0.5) * (1 + 1j)
"""Appendix A's direction from the first point to the last, when they are the same point."""
SAME_POINT = 1e-9
"""Points nearer than this, in HIMETRIC, differ only by rounding and have no direction between them."""
RIGHT_ANGLE_SLACK = 1e-9
"""atan jumps by pi at a right angle. Rounding in the change of units must not pick the side."""


class CuspTest(NamedTuple):
    """A sample is sharp if the ink `reach` HIMETRIC before it and after it differ by `degrees`."""

    reach: float
    degrees: float


POLYLINE_CUSP = CuspTest(reach=100, degrees=50)
"""Looks past the pen's jitter, and finds the 60 degree corners of a hexagon."""
BEZIER_CUSP = CuspTest(reach=250, degrees=75)
"""Finds only the corners that a smooth curve through the ink would keep."""


def initial_direction(batch: Batch) -> Complexes:
    return _direction(batch.points[np.minimum(batch.starts + 2, batch.ends)], 0j)


def overall_direction(batch: Batch) -> Complexes:
    return _direction(batch.points[batch.ends], CLOSED_DIRECTION)


@shared
def angles(batch: Batch) -> Floats:
    """Rubine's angle at each sample, from atan: a turn sharper than a right angle changes sign.

    Anticlockwise on the screen is positive. It is 0 at a stroke's ends and beside a repeated point.
    """
    turn = batch.steps * np.roll(batch.steps, -1).conj()
    sharp = turn.real < -RIGHT_ANGLE_SLACK * np.abs(turn.imag)
    return np.arctan2(np.where(sharp, -turn.imag, turn.imag), np.abs(turn.real))


def cusps(batch: Batch, test: CuspTest) -> Floats:
    """A stroke's ends, and each run of sharp samples between them. A dot has one cusp."""
    along = np.cumsum(batch.distances)
    starts, sizes = batch.stroke_starts, batch.stroke_sizes
    firsts, lasts = along[starts], along[starts + sizes - 1]
    since_start, till_end = along - np.repeat(firsts, sizes), np.repeat(lasts, sizes) - along
    # Summed steps join the strokes into one line, which a single interpolation can then walk.
    line = np.cumsum(batch.steps)
    behind = line - np.interp(along - np.minimum(since_start, test.reach), along, line)
    ahead = np.interp(along + np.minimum(till_end, test.reach), along, line) - line

    sharp = np.abs(np.angle(ahead * behind.conj())) > np.radians(test.degrees)
    # The hook that a pen leaves as it lands or lifts is part of the end's cusp.
    sharp &= np.minimum(since_start, till_end) > test.reach / 2
    continued = np.roll(sharp, 1) & (batch.distances < test.reach)
    ends = np.add.reduceat(np.where(lasts > firsts, 2, 1), batch.first_strokes)
    return np.add(batch.sum(sharp & ~continued), ends)


def _direction(vectors: Complexes, if_still: complex) -> Complexes:
    lengths = np.abs(vectors)
    return np.where(lengths > SAME_POINT, vectors / np.maximum(lengths, SAME_POINT), if_still)
