"""What the group network sees of a proposed symbol: its figure, and the link network's opinion of it.

The figure is measured in the group's own box, stretched to a square, and does not depend on the
number, order or direction of its strokes.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from strokewise.diagram.cues import Cues, side_by_side
from strokewise.diagram.evidence import Evidence, Group, chance
from strokewise.diagram.networks import SYMBOL
from strokewise.diagram.plane import TINY, as_points
from strokewise.ink import Floats, Ints

_THINNEST = 0.12
"""A box is stretched no further than from this ratio of its sides, so that a line stays a line."""
_WAYS = as_points(np.exp(2j * np.pi * np.arange(24) / 24)).T.astype(np.float32)
_SECTORS = 16
_CELLS = np.linspace(-1, 1, 5, dtype=np.float32)
_SLOPES = 4
_TRUE_SLOPES = 12
_SURE = 8.0


def group_cues(evidence: Evidence, groups: Sequence[Group]) -> Cues:
    counts = np.array([len(group) for group in groups])
    members = np.fromiter(chain.from_iterable(groups), np.intp)
    owners, starts = np.arange(len(groups)).repeat(counts), counts.cumsum() - counts
    paths = evidence.paths
    low = np.minimum.reduceat(as_points(paths.low[members]), starts)
    high = np.maximum.reduceat(as_points(paths.high[members]), starts)
    sides = np.maximum(high - low, _THINNEST * (high - low).max(axis=1, keepdims=True)) + TINY
    in_box = (as_points(paths.points[members]) - ((low + high) / 2)[owners, None]) * (2 / sides)[owners, None]
    lengths = paths.length[members] + TINY
    total = np.add.reduceat(lengths, starts)
    shares = lengths / total[owners]
    true_slopes = _slopes(np.diff(paths.points[members]), _TRUE_SLOPES).mean(axis=1)
    return side_by_side(
        np.log(sides[:, 0] / sides[:, 1]),
        np.log(total / sides.sum(axis=1) + 0.1),
        np.log(counts.clip(1, 30)),
        counts == 1,
        np.maximum.reduceat(shares, starts),
        np.log(np.minimum.reduceat(shares, starts) + 0.01) / 2,
        4 * np.add.reduceat(true_slopes * shares[:, None], starts),
        *_figure(in_box.astype(np.float32), owners, starts),
        *_opinion(evidence, members, owners, starts, shares),
    )


def _slopes(steps: NDArray[np.complexfloating], count: int) -> Cues:
    """Each step's share in `count` slopes, evenly spread over half a turn."""
    position = (np.angle(steps) % np.pi * (count / np.pi)).astype(np.float32)
    apart = abs(position[..., None] - np.arange(count, dtype=np.float32))
    return np.asarray((1 - np.minimum(apart, count - apart)).clip(0))


def _figure(points: Cues, owners: Ints, starts: Ints) -> tuple[Floats, ...]:
    """Its hull, how deep its ink lies inside the hull, its ink by sector, and its ink by cell and slope."""
    line = points.view(np.complex64)[..., 0]
    steps, middles = np.diff(line), (line[:, 1:] + line[:, :-1]) / 2
    ink = abs(steps)

    reach = (points.reshape(-1, 2) @ _WAYS).reshape(*line.shape, -1)
    hull = np.maximum.reduceat(reach.max(axis=1), starts)
    depth = (hull[owners, None] - reach[:, 1::2]).min(axis=2)
    deep_ink = np.add.reduceat((depth * ink[:, ::2]).sum(axis=1), starts)

    sector = (np.angle(middles) * (_SECTORS / (2 * np.pi))).round().astype(np.intp) % _SECTORS
    bins = (owners[:, None] * _SECTORS + sector).ravel()
    amount, first, second = (
        np.bincount(bins, (ink * abs(middles) ** power).ravel(), len(starts) * _SECTORS).reshape(
            len(starts), -1
        )
        for power in range(3)
    )
    radius = first / (amount + TINY)
    spread = np.sqrt((second / (amount + TINY) - radius**2).clip(0))

    across, down = ((1 - 2 * abs(axis[..., None] - _CELLS)).clip(0) for axis in (middles.real, middles.imag))
    by_slope = across[..., None] * (_slopes(steps, _SLOPES) * ink[..., None])[..., None, :]
    cells = down.transpose(0, 2, 1) @ by_slope.reshape(*ink.shape, -1)
    return (
        3 * (hull - 1),
        np.log(deep_ink + 0.05),
        2 * np.maximum.reduceat(depth.max(axis=1), starts),
        2 * np.sqrt(amount) - 1,
        2 * radius - 1.5,
        5 * spread,
        1.5 * np.sqrt(np.add.reduceat(cells, starts)),
    )


def _opinion(
    evidence: Evidence, members: Ints, owners: Ints, starts: Ints, shares: Floats
) -> tuple[Floats, ...]:
    """The strokes' uses and heads, and how firmly they are linked to each other and to strokes outside."""
    uses, pointing = evidence.uses[members], evidence.pointing[members]
    neighbours, odds = (
        evidence.paths.neighbours[members],
        evidence.odds[members, :, SYMBOL].clip(-_SURE, _SURE),
    )
    keys = owners * len(evidence.paths) + members
    sought = owners[:, None] * len(evidence.paths) + neighbours
    within = keys[keys.searchsorted(sought).clip(0, len(keys) - 1)] == sought
    inner, outer = within & (neighbours != members[:, None]), ~within

    def over_group(reduce: np.ufunc, values: Floats) -> Floats:
        return np.asarray(reduce.reduceat(reduce.reduce(values, axis=1), starts))

    inner_count = over_group(np.add, inner.astype(float))
    return (
        2 * np.add.reduceat(uses * shares[:, None], starts),
        2 * np.minimum.reduceat(uses, starts),
        2 * np.maximum.reduceat(uses, starts),
        2 * np.add.reduceat(np.sort(pointing) * shares[:, None], starts),
        over_group(np.add, odds * inner) / (inner_count + TINY) / 4,
        over_group(np.minimum, np.where(inner, odds, _SURE)) / 4,
        np.minimum.reduceat(np.where(inner, odds, -_SURE).max(axis=1), starts) / 4,
        np.log1p(over_group(np.add, chance(-odds) * inner)),
        over_group(np.maximum, np.where(outer, odds, -_SURE)) / 4,
        np.log1p(over_group(np.add, chance(odds) * outer)),
    )
