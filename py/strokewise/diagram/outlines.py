"""Clean outlines, and the choice of the one that fits some ink."""

from functools import cache

import numpy as np

from strokewise.diagram.clean import Box
from strokewise.diagram.plane import TINY, Complexes, as_points
from strokewise.ink import Floats

CYLINDER_LID = 0.25
"""The height of a cylinder's lid, as a share of its whole height."""
OVERSHOOT = {"rectangle": 0.04, "cylinder": 0.01, "ellipse": 0.005}
"""The share of ink on each side that is taken for the pen running past a corner, and left out of the box."""

_RING = np.exp(2j * np.pi * np.arange(48) / 48)
_WAYS = as_points(_RING).T


def outline(kind: str, box: Box) -> Floats:
    """The usual outline of a kind, filling the box."""
    return _placed(variants(kind)[0], box)


def fit(kind: str, ink: Floats) -> tuple[Box, Floats]:
    """The box and outline for points spread evenly along a symbol's strokes."""
    ordered = np.sort(ink, axis=0)
    skipped = int(OVERSHOOT.get(kind, 0) * len(ink))
    low, high = ordered[skipped], ordered[-1 - skipped]
    choices = variants(kind)
    hull = (((2 * ink - low - high) / (high - low + TINY)) @ _WAYS).max(axis=0)
    misfits = _hulls(kind) - hull
    # Drawn corners are blunt, so ink lies inside its outline by much the same on every side.
    box = Box(*low.tolist(), *high.tolist())
    return box, _placed(choices[int(misfits.var(axis=1).argmin())], box)


@cache
def variants(kind: str) -> list[Complexes]:
    """A kind's outlines in the square from -1 to 1, clockwise, the usual one first."""
    if kind == "ellipse":
        return [_RING]
    if kind == "diamond":
        return [np.array([-1j, 1, 1j, -1])]
    if kind == "cylinder":
        lid = _RING[:25].real + 1j * (1 - CYLINDER_LID + CYLINDER_LID * _RING[:25].imag)
        return [np.concatenate((-lid, lid))]
    if kind == "triangle":
        upright = [np.array([apex - 1j, 1 + 1j, -1 + 1j]) for apex in (0, 1)]
        return [corners * 1j**turns for corners in upright for turns in range(4)]
    if kind == "parallelogram":
        right = [np.array([lean - 1 - 1j, 1 - 1j, 1 - lean + 1j, -1 + 1j]) for lean in (0.35, 0.18, 0.65)]
        level = right + [-corners.conj()[[1, 0, 3, 2]] for corners in right]
    elif kind == "hexagon":
        level = [np.array([-1, -top - 1j, top - 1j, 1, top + 1j, 1j - top]) for top in (0.55, 0.75)]
    else:
        return [np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])]
    return level + [corners * 1j for corners in level]


@cache
def _hulls(kind: str) -> Floats:
    return np.array([(as_points(corners) @ _WAYS).max(axis=0) for corners in variants(kind)])


def _placed(corners: Complexes, box: Box) -> Floats:
    return as_points(corners) * (box.width / 2, box.height / 2) + box.centre
