"""Follows a connector's strokes from tail to tip, and reduces them to a route of a few points."""

from dataclasses import dataclass

import numpy as np

from strokewise.diagram.evidence import Evidence, Group
from strokewise.diagram.networks import HEAD, SHAFT
from strokewise.diagram.plane import TINY, Complexes, evenly, project, unit

LINE_POINTS = 97
STRAIGHT = 0.07
"""A line is straight if it strays from its chord by less than this share of its length..."""
TOLERANCE = 0.022
"""...and any other line is followed to within this share."""
LEAST_BEND = np.radians(28)
SHARP_SHARE = 0.55
"""A route is bent, not curved, if this share of its turning is done close to its corners."""
_REVERSAL = np.cos(np.radians(105))
"""Where a head is drawn in one stroke with its shaft, the pen turns back at least this sharply."""


@dataclass(frozen=True)
class Course:
    """A connector as it was drawn. If it has one head, that is at the end of `line`."""

    line: Complexes
    heads: int


def follow(evidence: Evidence, members: Group, headed: bool) -> Course:
    paths = evidence.paths
    shaftness = {member: evidence.uses[member, SHAFT] - evidence.uses[member, HEAD] for member in members}
    shafts = [member for member in members if shaftness[member] >= 0] or [
        max(members, key=shaftness.__getitem__)
    ]
    chain = _chain(evidence, shafts)
    line = evenly(np.concatenate([paths.fine[member, ::way] for member, way in chain]), LINE_POINTS)
    if not headed:
        return Course(line[:: min(chain)[1]], 0)

    lengths = paths.length[[member for member, _ in chain]] + TINY
    backward, forward = lengths @ [evidence.pointing[member, ::way] for member, way in chain] / lengths.sum()
    heads = 2 if min(backward, forward) > 0.5 else 1
    if min(chain)[1] < 0 if heads == 2 else backward > forward:
        line = line[::-1]
    barbs = paths.points[[member for member in members if member not in shafts]]
    at_end = abs(barbs.mean(axis=1) - line[-1]) <= abs(barbs.mean(axis=1) - line[0])
    line = _to_tip(line, barbs[at_end].ravel())
    if heads == 2:
        line = _to_tip(line[::-1], barbs[~at_end].ravel())[::-1]
    return Course(evenly(line, LINE_POINTS), heads)


def _chain(evidence: Evidence, shafts: list[int]) -> list[tuple[int, int]]:
    """The strokes end to end, each with the way (1 or -1) that it is followed. Overtracing is left out."""
    points = evidence.paths.points
    waiting = sorted(shafts, key=lambda member: evidence.paths.length[member])
    chain = [(waiting.pop(), 1)]
    while waiting:
        (first, first_way), (last, last_way) = chain[0], chain[-1]
        ends = np.array([points[first, ::first_way][0], points[last, ::last_way][-1]])
        gaps = abs(points[waiting][:, [0, -1], None] - ends)
        index, near_end, side = np.unravel_index(gaps.argmin(), gaps.shape)
        member = waiting.pop(index)
        far_end = points[member, 0 if near_end else -1]
        if abs(points[last if side else first] - far_end).min() > 0.2 * evidence.paths.size[member]:
            way = -1 if near_end == side else 1
            chain.insert(len(chain) if side else 0, (member, way))
    return chain


def _to_tip(line: Complexes, barbs: Complexes) -> Complexes:
    """The line without a head that was drawn as part of it, or carried on to the tip of one drawn apart."""
    if len(barbs):
        way = unit(line[-1:] - line[-len(line) // 5])[0]
        beyond = ((barbs - line[-1]) * way.conjugate()).real.max()
        return np.append(line, line[-1] + way * max(beyond, 0))
    headings = unit(line[2:] - line[:-2])
    step = abs(np.diff(line)).mean()
    for turn in np.flatnonzero((headings[2:] * headings[:-2].conj()).real < _REVERSAL) + 2:
        shaft, head = abs(line[:turn] - line[turn]).max(), abs(line[turn:] - line[turn]).max()
        doubles_back = (len(line) - turn) * step > 1.5 * head
        if head < shaft * (1.0 if doubles_back else 0.2):
            return line[: turn + 1]
    return line


def simplify(line: Complexes) -> tuple[Complexes, bool]:
    """The route of an evenly sampled line, and whether it is a curve."""
    length = abs(np.diff(line)).sum()
    corners = _corners(line, TOLERANCE * length)
    if len(corners) == 2:
        return line[corners], False
    legs = unit(np.diff(line[corners]))
    turns = abs(np.angle(legs[1:] * legs[:-1].conj()))
    stray = abs(((line - line[0]) * unit(line[-1:] - line[0]).conj()).imag).max()
    jogs = (turns > 2 * LEAST_BEND).sum() > 1 and abs(np.diff(line[corners]))[[0, -1]].min() > 0.15 * length
    if stray < STRAIGHT * length and abs(line[-1] - line[0]) > 0.8 * length and not jogs:
        return line[[0, -1]], False
    inner = corners[1:-1]
    before, after = line[(inner - 4).clip(0)], line[(inner + 4).clip(0, len(line) - 1)]
    sharp = abs(np.angle((after - line[inner]) * (line[inner] - before).conj()))
    if np.minimum(sharp, turns).sum() < SHARP_SHARE * turns.sum():
        return evenly(line, 2 * len(corners) - 1), True
    return line[[0, *inner[turns > LEAST_BEND], -1]], False


def _corners(line: Complexes, tolerance: float) -> np.ndarray[tuple[int], np.dtype[np.intp]]:
    """The positions that Douglas and Peucker's algorithm keeps."""
    kept, spans = [0, len(line) - 1], [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        offsets, chord = line[first : last + 1] - line[first], line[last] - line[first]
        along = ((offsets * chord.conjugate()).real / (abs(chord) ** 2 + TINY)).clip(0, 1)
        strays = abs(offsets - along * chord)
        middle = first + int(strays.argmax())
        if strays.max() > tolerance and first < middle < last:
            kept.append(middle)
            spans += ((first, middle), (middle, last))
    return np.sort(kept)


def between(route: Complexes, start: complex, end: complex) -> Complexes:
    """The stretch of a route from its place nearest `start` to its place nearest `end`."""
    (first, start), (last, end) = project(start, route), project(end, route)
    passed = route[first + 1 : last + 1] if first <= last else route[last + 1 : first + 1][::-1]
    return np.array([start, *passed, end])
