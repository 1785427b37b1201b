"""Size and outline: length, bounding box, convex hull and the smallest enclosing rectangle."""

from typing import NamedTuple

import numpy as np

from strokewise.features.thesis.batch import LEAST_LENGTH, Batch, Complexes, per_length, shared, starts_of
from strokewise.ink import Floats, Ints
from strokewise.ink.geometry import convex_hull

CLOSED_GAP = 0.1
"""A stroke's ends meet if they are within this share of its length: a box left open by under half a side."""


class Sides(NamedTuple):
    width: Floats
    height: Floats

    @property
    def area(self) -> Floats:
        return self.width * self.height

    @property
    def diagonal(self) -> Floats:
        return np.hypot(self.width, self.height)

    @property
    def ratio(self) -> Floats:
        return per_length(np.maximum(self.width, LEAST_LENGTH), self.height)


class Hulls(NamedTuple):
    """Every row's hull, end to end, with the edge that leaves each corner."""

    corners: Complexes
    edges: Complexes
    starts: Ints
    sizes: Ints


@shared
def length(batch: Batch) -> Floats:
    return batch.sum(batch.distances)


@shared
def box(batch: Batch) -> Sides:
    return Sides(*(batch.max(each) - batch.min(each) for each in (batch.points.real, batch.points.imag)))


def box_angle(batch: Batch) -> Floats:
    """0 for an upright line, as in Appendix A."""
    width, height = box(batch)
    return np.where(width > 0, np.arctan2(height, width), 0)


def end_gap(batch: Batch) -> Floats:
    return per_length(np.abs(batch.points[batch.ends]), length(batch))


def ends_meet(batch: Batch) -> Floats:
    return ((length(batch) > LEAST_LENGTH) & (end_gap(batch) <= CLOSED_GAP)).astype(float)


@shared
def hulls(batch: Batch) -> Hulls:
    points = np.column_stack((batch.points.real, batch.points.imag))
    each = [convex_hull(points[start : end + 1]) for start, end in zip(batch.starts, batch.ends, strict=True)]
    x, y = np.concatenate(each).T
    corners = x + 1j * y
    sizes = np.array([len(hull) for hull in each])
    starts = starts_of(sizes)
    following = np.roll(corners, -1)
    following[starts + sizes - 1] = corners[starts]
    return Hulls(corners, following - corners, starts, sizes)


def hull_area(batch: Batch) -> Floats:
    corners, edges, starts, _ = hulls(batch)
    return np.abs(np.add.reduceat((corners.conj() * edges).imag, starts)) / 2


def hull_area_per_perimeter(batch: Batch) -> Floats:
    _, edges, starts, _ = hulls(batch)
    return per_length(hull_area(batch), np.add.reduceat(np.abs(edges), starts))


def hull_fill(batch: Batch) -> Floats:
    return hull_area(batch) / np.maximum(rectangle(batch).area, LEAST_LENGTH**2)


@shared
def rectangle(batch: Batch) -> Sides:
    """The enclosing rectangle of least area, at any slope, with its longer side as the width.

    It lies along one of the hull's edges. Edges come in order of direction, so the corner that is
    farthest out on each side of an edge is found by a binary search (rotating calipers).
    """
    corners, edges, starts, sizes = hulls(batch)
    rows = np.repeat(np.arange(len(starts)), sizes)
    turns = np.angle(edges) / (2 * np.pi)
    # From a hull's leftmost corner, its edges run from a quarter turn below zero to three quarters above.
    turns = np.where(edges.real < 0, turns % 1, np.where(turns == -0.25, 0.75, turns)) + 0.25
    keys = 2 * rows + turns
    along: Complexes = np.exp(-1j * np.angle(edges))

    def farthest(turn: float) -> Complexes:
        place = np.searchsorted(keys, 2 * rows + (turns + turn) % 1) - starts[rows]
        offsets: Complexes = corners[starts[rows] + place % sizes[rows]] - corners
        return offsets * along

    width, height = (farthest(0.25) - farthest(0.75)).real, np.abs(farthest(0.5).imag)
    least = np.lexsort((width * height, rows))[starts]
    return Sides(np.maximum(width, height)[least], np.minimum(width, height)[least])
