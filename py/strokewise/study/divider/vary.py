"""Varies real ink for training, so that no model can lean on the pen, the size or the clock it came with."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from strokewise.ink import Floats, Stroke

UNTIMED_SHARE = 0.45
OTHER_HABITS_SHARE = 0.4
SPARSE_SHARE = 0.25
UNSTEADY_SHARE = 0.25
SMOOTHED_SHARE = 0.5
_CORNERS_ONLY = 8
"""A stroke of at most this many points may have been cut down to its corners, so it is not thinned."""


def extent(strokes: Sequence[Stroke]) -> tuple[Floats, Floats]:
    """The top left and bottom right of all the strokes."""
    points = np.concatenate([stroke.points for stroke in strokes])
    return points.min(axis=0), points.max(axis=0)


def transformed(strokes: Sequence[Stroke], matrix: Floats, shift: Floats | float = 0) -> list[Stroke]:
    return [Stroke(0, stroke.points @ matrix + shift, stroke.t, label=stroke.label) for stroke in strokes]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def turned(angle: float) -> Floats:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def slanted(rng: Generator) -> Floats:
    """A matrix for another hand: a little wider or narrower, leaning, and not quite level."""
    stretch = np.exp(rng.normal(0, 0.08))
    leaning: Floats = np.array([[stretch, 0], [rng.normal(0, 0.1), 1 / stretch]])
    return leaning @ turned(rng.normal(0, 0.06))


def any_way_up(rng: Generator) -> Floats:
    """A matrix that may mirror ink, and turn it by quarters."""
    quarter_turns = rng.integers(4) if rng.random() < 0.5 else 0
    return np.diag((rng.choice((1, -1)), 1)) @ turned(quarter_turns * np.pi / 2)


def with_other_habits(strokes: Sequence[Stroke], rng: Generator) -> list[Stroke]:
    """The same page with a few strokes erased, drawn backwards, broken in two or added later."""
    if rng.random() >= OTHER_HABITS_SHARE:
        return list(strokes)
    changed: list[Stroke] = []
    late: list[Stroke] = []
    for stroke, chance in zip(strokes, rng.random(len(strokes)).tolist(), strict=True):
        points, is_shape = stroke.points, stroke.label == "shape"
        if chance < 0.04 and len(changed) > _CORNERS_ONLY:
            continue
        if chance > 0.98 and len(strokes) > _CORNERS_ONLY:
            late.append(Stroke(0, points, label=stroke.label))
        elif chance > (0.7 if is_shape else 0.93):
            changed.append(Stroke(0, points[::-1], stroke.t, label=stroke.label))
        elif chance > (0.6 if is_shape else 0.88) and len(points) > _CORNERS_ONLY:
            cut = rng.integers(2, len(points) - 2)
            changed += [Stroke(0, part, label=stroke.label) for part in (points[: cut + 1], points[cut:])]
        else:
            changed.append(stroke)
    return changed + late


def with_another_pen(strokes: Sequence[Stroke], rng: Generator) -> list[Stroke]:
    """The same drawing at another sampling rate, steadiness and pace, or with no clock at all."""
    typical = float(
        np.median([np.ptp(stroke.points, axis=0).max() for stroke in strokes[:: len(strokes) // 8 + 1]])
    )
    stride = int(rng.choice((2, 2, 3))) if rng.random() < SPARSE_SHARE else 1
    pixel = typical * log_uniform(rng, 0.01, 0.08) if rng.random() < UNSTEADY_SHARE else 0
    smoothed = rng.random() < SMOOTHED_SHARE
    pace = np.exp(rng.normal(0, 0.3)) if rng.random() > UNTIMED_SHARE else None

    varied = []
    for stroke in strokes:
        points = stroke.points
        if stride > 1 and len(points) > _CORNERS_ONLY // 2:
            points = np.concatenate((points[:-1:stride], points[-1:]))
        elif smoothed and 2 < len(points) <= 2 * _CORNERS_ONLY:
            points = _with_corners_cut(points)
        if pixel:
            points = _on_a_pixel_grid(points, pixel)
        t = None if pace is None or stroke.t is None else stroke.t[[0, -1]] * pace
        varied.append(Stroke(0, points, t, label=stroke.label))
    return varied


def _with_corners_cut(points: Floats) -> Floats:
    """One pass of Chaikin's smoothing, which makes a simplified stroke look drawn."""
    steps = (points[1:] - points[:-1]) * 0.15
    cut = np.stack((points[:-1] + steps, points[1:] - steps), axis=1).reshape(-1, 2)
    cut[[0, -1]] = points[[0, -1]]
    return cut


def _on_a_pixel_grid(points: Floats, pixel: float) -> Floats:
    """As a mouse gives it."""
    return np.round(points / pixel) * pixel
