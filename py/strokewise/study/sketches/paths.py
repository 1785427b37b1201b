"""Ideal paths, before a hand has drawn them."""

import numpy as np
from numpy.typing import ArrayLike

from strokewise.ink import Floats

_SHARES = np.linspace(0, 1, 6, endpoint=False)[:, None] ** np.arange(4)
_CATMULL_ROM = _SHARES @ np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2


def curve(through: ArrayLike) -> Floats:
    """A smooth line through the points: a Catmull-Rom spline."""
    points = np.asarray(through, dtype=float)
    if len(points) < 3:
        return points
    # A bow through three points keeps bending to its ends; a longer line runs out straight.
    beyond = np.array([3, -3, 1] if len(points) == 3 else [2, -1, 0])
    padded = np.vstack((beyond @ points[:3], points, beyond @ points[:-4:-1]))
    spans = np.stack((padded[:-3], padded[1:-2], padded[2:-1], padded[3:]), axis=1)
    return np.vstack(((_CATMULL_ROM @ spans).reshape(-1, 2), points[-1]))


def arc(centre: ArrayLike, radii: ArrayLike, start: float, sweep: float) -> Floats:
    """Part of an ellipse. Angles are in radians, clockwise on the page from three o'clock."""
    angles = start + np.linspace(0, sweep, 8 + int(abs(sweep) * 6))
    ring: Floats = np.column_stack((np.cos(angles), np.sin(angles))) * np.asarray(radii) + np.asarray(centre)
    return ring


def rotate(points: Floats, angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    turned: Floats = points @ np.array([[cos, sin], [-sin, cos]])
    return turned
