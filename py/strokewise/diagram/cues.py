"""What the link network sees: cues about each stroke, and about each stroke with each neighbour.

Every cue is a ratio, an angle or a count, scaled to be of the order of one.
"""

import numpy as np
from numpy.typing import NDArray

from strokewise.diagram.paths import FINE_SEGMENTS, SEGMENTS, Paths
from strokewise.diagram.plane import TINY, Complexes, as_points, unit
from strokewise.ink import Floats

Cues = NDArray[np.float32]

MOST_TEXT_ODDS = 6.0
"""The divider's log-odds are capped here, so that its surest mistake can still be repaired."""
_END_STOPS = np.array([0, 2, 5, 9, 15, 24, 38, 60, 96])
"""Places along the fine path, from either end: close together where a head would be."""
_PROBES = np.array([0, SEGMENTS // 2, SEGMENTS])


def side_by_side(*cues: NDArray[np.generic], leading: int = 1) -> Cues:
    """One table of cues that share their `leading` axes."""
    rows = cues[0].shape[:leading]
    return np.concatenate([cue.reshape(*rows, -1) for cue in cues], axis=-1, dtype=np.float32)


def stroke_cues(paths: Paths, rows: slice) -> Cues:
    fine, size = paths.fine[rows], paths.size[rows]
    length = paths.length[rows] + 0.01 * size
    extent = (paths.high[rows] - paths.low[rows]) / size
    in_box = (paths.points[rows] - (paths.low[rows] + paths.high[rows])[:, None] / 2) / size[:, None]

    # How the path doubles back near its ends, whichever way it is turned or mirrored.
    ends = np.stack((fine[:, _END_STOPS], fine[:, FINE_SEGMENTS - _END_STOPS]), axis=1)
    travelled = length[:, None, None] * (_END_STOPS[1:] / FINE_SEGMENTS)
    end_headings = unit(np.diff(ends))
    end_turns = end_headings[..., 1:] * end_headings[..., :-1].conj()

    headings = unit(np.diff(in_box))
    coarse = headings.reshape(len(fine), -1, 4).mean(axis=2)
    turns = coarse[:, 1:] * coarse[:, :-1].conj()
    winding = turns.imag.sum(axis=1)
    bends = abs(headings[:, 2:] - headings[:, :-2])
    squares = headings * headings
    chord = abs(in_box[:, -1] - in_box[:, 0])
    p_text = paths.p_text[rows].clip(1e-6, 1 - 1e-6)
    return side_by_side(
        np.log(p_text / (1 - p_text)).clip(-MOST_TEXT_ODDS, MOST_TEXT_ODDS) / 3,
        np.log(size / np.median(paths.size[paths.neighbours[rows]], axis=1)).clip(-4, 4),
        2 * as_points(extent) - 1,
        np.log(length / size + 0.3),
        np.log(chord + 0.05),
        np.log(1.01 - chord * size / length) / 2,
        np.log1p(abs(winding)),
        np.log1p(bends.sum(axis=1)) - 2,
        np.log1p(np.maximum(bends - 1, 0).sum(axis=1)),
        bends.max(axis=1) - 1,
        2 * abs((in_box[:, 1:] * in_box[:, :-1].conj()).imag.sum(axis=1)).clip(0, 2),
        as_points(squares.mean(axis=1)),
        (squares * squares).real.mean(axis=1),
        3 * as_points(in_box[:, ::6]),
        2 - 2 * abs(ends[..., 1:] - ends[..., :1]) / travelled,
        1 - end_turns.real,
        abs(end_turns.imag),
        1 - turns.real,
        turns.imag * np.sign(winding)[:, None],
    )


def pair_cues(paths: Paths, rows: slice) -> Cues:
    """Shape (strokes, neighbours, cues)."""
    others = paths.neighbours[rows]
    own = np.broadcast_to(np.arange(rows.start, rows.stop)[:, None], others.shape)
    own_size, other_size = paths.size[own], paths.size[others]
    smaller, scale = np.minimum(own_size, other_size), np.sqrt(own_size * other_size)

    low_edges, high_edges = paths.low[others] - paths.low[own], paths.high[others] - paths.high[own]
    own_extent, other_extent = paths.high[own] - paths.low[own], paths.high[others] - paths.low[others]
    offset = (low_edges + high_edges) / (2 * scale)
    gaps = abs(as_points(offset)) - as_points((own_extent + other_extent) / (2 * scale))
    margins = as_points(np.stack((low_edges, -high_edges), axis=2)).reshape(*others.shape, 4)

    own_points, other_points = paths.points[own], paths.points[others]
    between_ends = own_points[..., ::SEGMENTS, None] - other_points[..., None, ::SEGMENTS]
    own_way, other_way = _outward(own_points), _outward(other_points)
    facing = own_way[..., :, None] * other_way[..., None, :].conj()
    own_middle, other_middle = own_points[..., ::4].mean(axis=2), other_points[..., ::4].mean(axis=2)

    shapes_before = (paths.p_text < 0.5).cumsum()
    apart = others - own
    return side_by_side(
        np.sign(apart),
        abs(apart) == 1,
        np.log(abs(apart).clip(1, 20)) - 1,
        np.log1p(abs(shapes_before[others] - shapes_before[own]).clip(0, 8)) - 1,
        np.log(other_size / own_size),
        np.log((as_points(other_extent / scale) + 0.1) / (as_points(own_extent / scale) + 0.1)),
        _signed_log(2 * as_points(offset)),
        _signed_log(4 * gaps) / 2,
        _signed_log(6 * margins / scale[..., None]) / 2,
        _closeness(between_ends, smaller[..., None, None]),
        facing.real,
        *_ahead(other_middle[..., None] - own_points[..., ::SEGMENTS], own_way, smaller),
        *_ahead(own_middle[..., None] - other_points[..., ::SEGMENTS], other_way, smaller),
        *_contact(own_points, other_points, smaller),
        *_contact(other_points, own_points, smaller),
        leading=2,
    )


def _signed_log(values: Floats) -> Floats:
    return np.asarray(np.copysign(np.log1p(abs(values).clip(0, 100)), values))


def _closeness(vectors: Complexes, scale: Floats) -> Floats:
    return np.asarray(np.log((abs(vectors) / scale).clip(0, 50) + 0.05) / 1.5)


def _outward(points: Complexes) -> Complexes:
    """The way that a stroke runs out at its start and at its end, past any hook of the pen."""
    return unit(points[..., [1, -2]] - points[..., [8, -9]])


def _ahead(vectors: Complexes, ways: Complexes, scale: Floats) -> tuple[Floats, Floats]:
    """How far ahead of each end, and how far to its side."""
    turned = 3 * vectors * ways.conj() / scale[..., None]
    return _signed_log(turned.real) / 2, _signed_log(abs(turned.imag)) - 1


def _contact(points: Complexes, target: Complexes, scale: Floats) -> tuple[Floats, ...]:
    """For a stroke's start, middle and end: how near the target's ink is, where on it, and at what angle."""
    probes = points[..., _PROBES]
    coarse = (target[..., 1::3] - probes[..., :1]) / scale[..., None]
    offsets = (probes - probes[..., :1]) / scale[..., None]
    across = coarse.real.astype(np.float32)[..., None, :] - offsets.real.astype(np.float32)[..., None]
    down = coarse.imag.astype(np.float32)[..., None, :] - offsets.imag.astype(np.float32)[..., None]
    first = 3 * (across * across + down * down).argmin(axis=-1)
    start = np.take_along_axis(target, first, -1)
    step = np.take_along_axis(target, first + 3, -1) - start
    along = (((probes - start) * step.conj()).real / (abs(step) ** 2 + TINY)).clip(0, 1)
    heading = unit(points[..., [6, SEGMENTS // 2 + 3, -1]] - points[..., [0, SEGMENTS // 2 - 3, -7]])
    return (
        _closeness(start + along * step - probes, scale[..., None]),
        (first + 3 * along) * (2 / SEGMENTS) - 1,
        abs((heading * unit(step).conj()).real),
    )
