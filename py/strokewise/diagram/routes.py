"""Follows a connector's strokes from tail to tip, and reduces them to a route of a few points."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from strokewise.diagram.evidence import Evidence, Group
from strokewise.diagram.networks import HEAD
from strokewise.diagram.plane import TINY, Complexes, evenly, project, unit
from strokewise.ink import Ints

LINE_POINTS = 97
STRAIGHT = 0.07
"""A line is straight if it strays from its chord by less than this share of its length..."""
TOLERANCE = 0.022
"""...and any other line is followed to within this share."""
LEAST_BEND = np.radians(28)
SHARP_SHARE = 0.55
"""A route is bent, not curved, if this share of its turning is done close to its corners."""
LEAST_HEADNESS = 0.3
"""A connector's stroke that is this likely to be a head is not followed as part of its shaft."""
SPECK = 0.03
"""A stroke this much smaller than a connector's largest is a slip of the pen."""
FLICK = 0.2
"""A pen that turns back as it lifts goes at most this share of the line's extent."""
_REVERSAL = np.cos(np.radians(105))
"""Where a head is drawn in one stroke with its shaft, the pen turns back at least this sharply."""


@dataclass(frozen=True)
class Course:
    """A connector as it was drawn. If it has one head, that is at the end of `line`."""

    line: Complexes
    heads: int


def follow(evidence: Evidence, members: Group, headed: bool) -> Course:
    paths, headness = evidence.paths, evidence.uses[:, HEAD]
    least = SPECK * paths.size[list(members)].max()
    shafts = [
        member for member in members if headness[member] < LEAST_HEADNESS and paths.size[member] > least
    ]
    shafts = shafts or [min(members, key=lambda member: headness[member])]
    barbs = paths.points[
        [member for member in members if headness[member] >= LEAST_HEADNESS and member not in shafts]
    ]
    pieces = {member: _one_pass(paths.fine[member, ::2]) for member in shafts}
    chain = _chain(pieces)
    line = _joined([pieces[member][::way] for member, way in chain])
    heads, backward = 0, min(chain)[1] < 0
    if headed:
        weights = paths.size[[member for member, _ in chain]] ** 2
        to_start, to_end = (
            weights @ [evidence.pointing[member, ::way] for member, way in chain] / weights.sum()
        )
        heads = 2 if min(to_start, to_end) > 0.5 else 1
        if heads == 1:
            # A head drawn apart shows which end is which, where the network is in doubt.
            gaps = abs(barbs.mean() - line[[0, -1]]) if len(barbs) else np.ones(2)
            from_start, from_end = gaps + gaps.sum() / 4
            backward = (to_start + 0.05) * from_end > (to_end + 0.05) * from_start
    line = line[::-1] if backward else line
    at_end = abs(barbs.mean(axis=1) - line[-1]) <= abs(barbs.mean(axis=1) - line[0])
    line = _to_tip(line, barbs[at_end].ravel(), heads > 0)
    line = _to_tip(line[::-1], barbs[~at_end].ravel(), heads > 1)[::-1]
    return Course(evenly(line, LINE_POINTS), heads)


def _joined(pieces: list[Complexes]) -> Complexes:
    """Each piece is taken up where the one before left off, so that an overlap is not walked twice."""
    for index in range(1, len(pieces)):
        first_half = pieces[index][: len(pieces[index]) // 2]
        pieces[index] = pieces[index][abs(first_half - pieces[index - 1][-1]).argmin() :]
    return evenly(np.concatenate(pieces), LINE_POINTS)


def _one_pass(stroke: Complexes) -> Complexes:
    """Of a straight stroke that goes out and comes back over itself, the way between its extremes."""
    far = stroke[abs(stroke - stroke[0]).argmax()]
    along = (stroke - stroke[0]) / (far - stroke[0] + TINY)
    if abs(along.imag).max() > 0.12 or along.real[-1] > 0.3:
        return stroke
    return np.linspace(stroke[along.real.argmin()], far, len(stroke))


def _chain(pieces: dict[int, Complexes]) -> list[tuple[int, int]]:
    """The strokes end to end, each with the way (1 or -1) that it is followed. Overtracing is left out."""
    waiting = sorted(pieces, key=lambda member: abs(np.diff(pieces[member])).sum())
    chain = deque([(waiting.pop(), 1)])
    tips = np.array([pieces[member][[0, -1]] for member in waiting])
    while waiting:
        first, last = (pieces[member][::way] for member, way in (chain[0], chain[-1]))
        gaps = abs(tips[:, :, None] - (first[0], last[-1]))
        index, near_end, side = np.unravel_index(gaps.argmin(), gaps.shape)
        member, tips = waiting.pop(index), np.delete(tips, index, axis=0)
        piece = pieces[member][:: -1 if near_end else 1]
        if abs((last if side else first) - piece[-1]).min() > 0.2 * abs(piece - piece[0]).max():
            chain.insert(len(chain) if side else 0, (member, -1 if near_end == side else 1))
    return list(chain)


def _to_tip(line: Complexes, barbs: Complexes, headed: bool) -> Complexes:
    """The line up to where the pen turns back, for a flick or a head, and on to the head's tip."""
    headings = unit(line[2:] - line[:-2])
    step = abs(line[1:] - line[:-1]).mean()
    for turn in np.flatnonzero((headings[2:] * headings[:-2].conj()).real < _REVERSAL) + 2:
        shaft, rest = abs(line[:turn] - line[turn]).max(), abs(line[turn:] - line[turn]).max()
        doubles_back = (len(line) - turn) * step > 1.5 * rest
        # A spur at a corner turns sharply too, but the rest of the line does not lie behind it.
        onward = unit(np.array([line[turn:].mean() - line[turn], line[turn] - line[turn * 3 // 4]]))
        lies_behind = (onward[0] * onward[1].conj()).real < (0 if doubles_back else _REVERSAL)
        if lies_behind and rest < shaft * (FLICK if not headed else 1.0 if doubles_back else 2 * FLICK):
            line, barbs = line[: turn + 1], np.append(barbs, line[turn:])
            break
    if not (headed and len(barbs)):
        return line
    way = complex(unit(line[-1:] - line[len(line) * 3 // 4 - 1])[0])
    return np.append(line, line[-1] + way * max(((barbs - line[-1]) * way.conjugate()).real.max(), 0))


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


def _corners(line: Complexes, tolerance: float) -> Ints:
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
