"""Measures of one polyline, given as an array of shape (points, 2)."""

import numpy as np

from strokewise.ink.page import Floats


def arc_lengths(points: Floats) -> Floats:
    """The distance along the line from its first point to each point."""
    steps = points[1:] - points[:-1]
    along = np.zeros(len(points))
    np.hypot(steps[:, 0], steps[:, 1]).cumsum(out=along[1:])
    return along


def length(points: Floats) -> float:
    return float(arc_lengths(points)[-1])


def resample(points: Floats, count: int) -> Floats:
    """`count` points evenly spaced along the line, both ends included."""
    along = arc_lengths(points)
    stops = np.arange(count) * (along[-1] / max(count - 1, 1))
    spaced = np.empty((count, 2))
    spaced[:, 0] = np.interp(stops, along, points[:, 0])
    spaced[:, 1] = np.interp(stops, along, points[:, 1])
    return spaced


def bounds(points: Floats) -> Floats:
    """Left, top, right, bottom."""
    return np.concatenate((points.min(axis=0), points.max(axis=0)))


def convex_hull(points: Floats) -> Floats:
    """The hull's corners in order, by Andrew's monotone chain. Collinear points give the two ends."""
    ordered = sorted(set(map(tuple, points.tolist())))
    if len(ordered) < 3:
        return np.array(ordered)
    corners: list[tuple[float, ...]] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[tuple[float, ...]] = []
        for x, y in sweep:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        corners += chain[:-1]
    return np.array(corners)


def polygon_area(corners: Floats) -> float:
    x, y = (corners - corners[0]).T
    return abs(float(x[:-1] @ y[1:] - x[1:] @ y[:-1])) / 2
