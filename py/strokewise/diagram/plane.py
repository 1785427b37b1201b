"""Plane geometry on complex numbers, x + iy, in which turning a vector is one multiplication."""

import numpy as np
from numpy.typing import NDArray

from strokewise.ink import Floats, Ints, Steps
from strokewise.ink.geometry import resample

Complexes = NDArray[np.complex128]
Flags = NDArray[np.bool_]

TINY = 1e-12
_TILE = 96
_LINES_PER_TILE = 128
"""A tile's points are measured against this many lines at most, so a dense scribble costs no more."""


def as_complex(points: Floats) -> Complexes:
    return np.ascontiguousarray(points, np.float64).view(np.complex128)[..., 0]


def as_points(line: Complexes) -> Floats:
    return np.ascontiguousarray(line, np.complex128)[..., None].view(np.float64)


def evenly(line: Complexes, count: int) -> Complexes:
    return as_complex(resample(as_points(line), count))


def unit(vectors: Complexes) -> Complexes:
    """Of length one, or zero for a zero vector."""
    return vectors / (abs(vectors) + TINY)


def corners_of(lines: Complexes) -> tuple[Complexes, Complexes]:
    """The top left and bottom right of each line's box."""
    x, y = lines.real, lines.imag
    return x.min(axis=-1) + 1j * y.min(axis=-1), x.max(axis=-1) + 1j * y.max(axis=-1)


def project(point: complex, line: Complexes) -> tuple[int, complex]:
    """The segment of `line` that is nearest to `point`, and the nearest place on it."""
    starts, steps = line[:-1], line[1:] - line[:-1]
    places = starts + steps * (((point - starts) * steps.conj()).real / (abs(steps) ** 2 + TINY)).clip(0, 1)
    segment = int(abs(places - point).argmin())
    return segment, complex(places[segment])


def landing(end: complex, before: complex, ring: Complexes) -> complex:
    """Where the ray from `before` through `end` first meets a polygon. If it misses, the nearest place."""
    closed = np.append(ring, ring[0])
    turned = (closed - before) * unit(np.array(end - before)).conj()
    first, second = turned[:-1], turned[1:]
    crossing = np.flatnonzero((first.imag * second.imag <= 0) & (first.imag != second.imag))
    share = first.imag[crossing] / (first.imag - second.imag)[crossing]
    ahead = (first[crossing] + share * (second - first)[crossing]).real
    if not (ahead > 0).any():
        return project(end, closed)[1]
    return complex(before + ahead[ahead > 0].min() * unit(np.array(end - before)))


def encloses(ring: Complexes, points: Complexes) -> Flags:
    """Which points lie in the convex polygon `ring`."""
    sides = np.concatenate((ring[1:], ring[:1])) - ring
    turns = ((points[:, None] - ring) * sides.conj()).imag
    return np.asarray((turns >= 0).all(axis=1) | (turns <= 0).all(axis=1))


def nearest_lines(points: Complexes, lines: Complexes, count: int) -> Steps[tuple[Ints, Floats]]:
    """For each point, the `count` nearest rows of `lines` (or all, if fewer) and their distances.

    They come in no order. Points that lie close together are taken as one tile.
    """
    count = min(count, len(lines))
    found, distances = np.empty((len(points), count), np.intp), np.empty((len(points), count))
    if not count:
        return found, distances
    low, high = corners_of(lines)
    tiles = _tiles(points)
    for done, tile in enumerate(tiles, 1):
        here = points[tile]
        near = np.arange(len(lines))
        if len(lines) > _LINES_PER_TILE:
            first, last = corners_of(here)
            gaps = np.maximum(as_points(low - last), as_points(first - high))
            # Lines within the tile's box come first, and among those, the ones centred near it.
            apart = np.maximum(gaps[:, 0], gaps[:, 1]).clip(0) + 1e-3 * abs(low + high - first - last)
            near = apart.argpartition(_LINES_PER_TILE)[:_LINES_PER_TILE]
        squares = _least_squared_distances(here - here[0], lines[near] - here[0])
        chosen = squares.argpartition(count - 1)[:, :count]
        found[tile] = near[chosen]
        distances[tile] = np.sqrt(np.take_along_axis(squares, chosen, 1).clip(0))
        yield done / len(tiles)
    return found, distances


def _least_squared_distances(points: Complexes, lines: Complexes) -> Floats:
    samples = lines.T.ravel()
    x, y = samples.real, samples.imag
    terms = np.stack((points.real, points.imag, np.ones(len(points))))
    squares = np.stack((-2 * x, -2 * y, x * x + y * y), axis=1) @ terms
    return np.asarray((squares.reshape(lines.shape[1], len(lines), -1).min(axis=0) + abs(points) ** 2).T)


def _tiles(points: Complexes) -> list[Ints]:
    waiting, tiles = [np.arange(len(points))] if len(points) else [], []
    while waiting:
        tile = waiting.pop()
        if len(tile) <= _TILE:
            tiles.append(tile)
            continue
        x, y = points[tile].real, points[tile].imag
        ordered = tile[(x if np.ptp(x) > np.ptp(y) else y).argsort(kind="stable")]
        half = _TILE * ((len(tile) + _TILE) // (2 * _TILE))
        waiting += (ordered[:half], ordered[half:])
    return tiles
