"""One line of writing as a single pen path of standard size, slope and stroke order.

Only x and y are used, and every measure is taken along the ink rather than over its samples, so
neither the sampling rate nor missing time and pressure can change a reading.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from strokewise.ink import Floats

Ink = Sequence[Floats]
"""Each stroke's points, in drawing order."""

# The unit of every length below is the ink's vertical standard deviation: about half an x-height.
# A flat stroke has no height to measure, so the unit is never less than this share of its width.
FLATTEST = 1 / 30
# Samples closer than this add only the digitiser's jitter to the path's length.
FINEST_DETAIL = 0.15
# The pen rests this long where it lands, so that a dot takes up room on the path.
LANDING = 0.5
# A move through the air is a straight line and says little, so it is run through quickly.
LIFT, LIFT_PER_UNIT = 0.9, 0.25
# A stroke was added late if its middle lies this far to the left of where an earlier one starts.
LATE_MARGIN = 0.3
# The tilt of a short word is mostly the shape of its letters, so its fitted slope is held back.
SLOPE_CAUTION = 4.0


class Trace(NamedTuple):
    along: Floats
    """How far along the path each point is."""
    channels: Floats
    """Shape (3, points): x, y, and how much of the path so far was in the air."""

    def at(self, stops: Floats) -> Floats:
        """The channels at the given distances along the path."""
        return np.array([np.interp(stops, self.along, channel) for channel in self.channels])

    def restyled(self, size: float, slant: float) -> "Trace":
        """The same writing, `size` times as large and leaning back by `slant`."""
        x, y, in_air = self.channels * size
        return Trace(self.along * size, np.array([x + slant * y, y, in_air]))


class Spread(NamedTuple):
    """Where the ink lies, as if it were wire of even weight."""

    centre: Floats
    covariance: Floats
    stroke_variance: float
    """The part of the vertical variance that lies within strokes rather than between them."""


def spread(ink: Ink) -> Spread:
    points = np.concatenate(ink)
    owner = np.repeat(np.arange(len(ink)), [len(stroke) for stroke in ink])
    steps = np.diff(points, axis=0, prepend=points[:1]) * (np.diff(owner, prepend=0) == 0)[:, None]
    weights = np.hypot(steps[:, 0], steps[:, 1])
    # The small share for every sample gives dots, which have no length, a place too.
    weights += (weights.mean() or 1.0) * 1e-6
    weights /= weights.sum()
    middles = points - steps / 2
    centre = weights @ middles
    middles -= centre
    covariance = (middles.T * weights) @ middles + (steps.T * weights) @ steps / 12
    between = np.bincount(owner, weights * middles[:, 1]) ** 2 / np.bincount(owner, weights)
    return Spread(centre, covariance, max(float(covariance[1, 1] - between.sum()), 0.0))


def turn(ink: Ink, angle: float) -> list[Floats]:
    """The ink turned so that the direction `angle` points right."""
    cos, sin = math.cos(angle), math.sin(angle)
    rotation = np.array([[cos, -sin], [sin, cos]])
    return [stroke @ rotation for stroke in ink]


def slope(ink: Ink) -> float:
    """The angle of roughly level writing, by a least-squares line that short words barely move."""
    _, ((xx, xy), (_, yy)), stroke_variance = spread(ink)
    residual = yy - xy * xy / xx if xx else yy
    return math.atan2(xy, xx + SLOPE_CAUTION * (residual + stroke_variance))


def heading(ink: Ink) -> float:
    """The angle of the ink's long axis, pointing the way that the pen went along it."""
    (xx, xy), (_, yy) = spread(ink).covariance
    axis = math.atan2(2 * xy, xx - yy) / 2
    along = np.concatenate(ink) @ (math.cos(axis), math.sin(axis))
    onward = (along - along.mean()) @ np.arange(len(along)) >= 0
    return axis if onward else axis - math.copysign(math.pi, axis)


def trace(ink: Ink) -> Trace:
    """The path of one roughly level line."""
    ink = turn(ink, slope(ink))
    centre, covariance, _ = spread(ink)
    lefts, rights = np.array([(stroke[:, 0].min(), stroke[:, 0].max()) for stroke in ink]).T
    widest = max((rights - lefts).max(), (rights.max() - lefts.min()) / len(ink))
    unit = max(math.sqrt(covariance[1, 1]), FLATTEST * widest) or 1.0
    order = _writing_order((lefts / unit).tolist(), (rights / unit).tolist())
    return _join([(ink[index] - centre) / unit for index in order])


def _writing_order(lefts: list[float], rights: list[float]) -> list[int]:
    """Drawing order, with dots, crosses and letters that were added late moved back to their place."""
    order: list[int] = []
    for index, (left, right) in enumerate(zip(lefts, rights, strict=True)):
        place = len(order)
        while place and lefts[order[place - 1]] > (left + right) / 2 + LATE_MARGIN:
            place -= 1
        order.insert(place, index)
    return order


def _join(ink: Ink) -> Trace:
    points = np.concatenate([part for stroke in ink for part in (stroke[:1], stroke)])
    ends = np.cumsum([len(stroke) + 1 for stroke in ink])
    lands = np.zeros(len(points), bool)
    lands[0] = lands[ends[:-1]] = True
    rests = np.roll(lands, 1)

    keep = np.diff(_step_lengths(points).cumsum() // FINEST_DETAIL, prepend=0) > 0
    keep |= lands | rests | np.roll(lands, -1)
    points, lands, rests = points[keep], lands[keep], rests[keep]

    lengths = _step_lengths(points)
    lengths[rests] = LANDING
    lengths[lands] = LIFT + LIFT_PER_UNIT * lengths[lands]
    lengths[0] = 0
    return Trace(lengths.cumsum(), np.vstack((points.T, (lengths * lands).cumsum())))


def _step_lengths(points: Floats) -> Floats:
    steps = np.diff(points, axis=0, prepend=points[:1])
    lengths: Floats = np.hypot(steps[:, 0], steps[:, 1])
    return lengths
