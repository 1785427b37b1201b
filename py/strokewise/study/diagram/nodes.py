"""Draws a node: real ink stretched to size, or an ideal outline drawn carelessly."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from strokewise.diagram.networks import DRAWING, OUTLINE
from strokewise.diagram.outlines import variants
from strokewise.diagram.plane import TINY, Complexes, evenly, unit
from strokewise.study.diagram.pen import Pen
from strokewise.study.diagram.stock import Strokes
from strokewise.study.diagram.taught import Figure, Lesson, Taught, extent_of, size_of

MOST_STRETCH = {"rectangle": 1.4, "parallelogram": 1.4}
"""Stretched further, a slightly crooked box becomes a parallelogram, and a parallelogram a box."""


def draw_node(pen: Pen, kind: str, centre: complex, size: complex, dashed: bool = False) -> Lesson:
    real = pen.stock.nodes.get(kind, [])
    strokes: Strokes = []
    if kind == "other" or (real and not dashed and pen.chance(pen.real * min(1, len(real) / 100))):
        strokes = _fitted(pen, real, size, kind)
    if not strokes:
        strokes = _cylinder(pen, size) if kind == "cylinder" else _ring(pen, kind, size, dashed)
    if kind != "other" and not dashed:
        strokes += _gone_over(pen, strokes, kind)
    figure = Figure(kind, dashed)
    return [Taught(stroke + centre, (DRAWING if kind == "other" else OUTLINE,), figure) for stroke in strokes]


def _fitted(pen: Pen, real: Sequence[Strokes], size: complex, kind: str) -> Strokes:
    """Of a few real symbols, the nearest in proportions stretched to the size, unless that spoils it."""
    keep_shape = kind == "other"
    choices = [
        (strokes, *extent_of(strokes)) for strokes in (pen.pick(real) for _ in range(1 if keep_shape else 6))
    ]
    strokes, low, high = min(choices, key=lambda choice: abs(np.angle((choice[2] - choice[1]) / size)))
    across, down = size.real / ((high - low).real + TINY), size.imag / ((high - low).imag + TINY)
    if max(across / down, down / across) > MOST_STRETCH.get(kind, np.inf):
        return []
    if keep_shape:
        across, down = min(across, 1.4 * down), min(down, 1.4 * across)
    mirror = pen.pick((1, 1, -1))
    return [_stretched(stroke - (low + high) / 2, complex(mirror * across, down)) for stroke in strokes]


def _ring(pen: Pen, kind: str, size: complex, dashed: bool) -> Strokes:
    least = min(size.real, size.imag)
    shapes = variants(kind)
    ring = shapes[0] if pen.chance(0.4) else pen.pick(shapes)
    if kind == "triangle" and pen.chance(0.3):
        ring = np.array([pen.rng.uniform(-0.6, 0.6) - 1j, 1 + 1j, -1 + 1j]) * 1j ** pen.rng.integers(4)
    if kind in ("parallelogram", "hexagon"):
        ring = (
            _slanted_sides(pen, kind, size)
            if size.real > size.imag
            else 1j * _slanted_sides(pen, kind, 1j * size.conjugate())
        )
    else:
        ring = _stretched(ring, size / 2)
    if kind == "ellipse" and pen.chance(0.3):
        ring = _rounded(size, least / 2)
    elif kind == "rectangle" and pen.chance(0.2):
        ring = _rounded(size, least * pen.rng.uniform(0.08, 0.25))
    smooth = len(ring) > 6
    if smooth:
        phases = np.angle(ring)[:, None] * (2, 3) + pen.rng.uniform(0, 7, 2)
        ring = ring + unit(ring) * least * pen.miss * 0.6 * np.sin(phases).sum(axis=1)
    else:
        ring = ring + least * pen.miss * pen.noise(len(ring))
    ring = np.roll(ring, pen.rng.integers(len(ring)))[:: pen.pick((1, -1))] * np.exp(
        1j * pen.rng.normal(0, 0.035)
    )
    ring = np.append(ring, ring[0])
    if dashed:
        return [pen.trace(dash) for dash in pen.dashes(ring)]
    lifts = [
        at
        for at in range(1, len(ring) - 1)
        if pen.chance(pen.hand.lifts * (1.5 / len(ring) if smooth else 1))
    ]
    pieces = [ring[start : end + 1] for start, end in pairwise([0, *lifts, len(ring) - 1])]
    if pen.chance(0.3):
        pieces = [pieces[index] for index in pen.rng.permutation(len(pieces))]
    return [pen.trace(_carelessly(pen, piece, least)[:: pen.pick((1, 1, -1))]) for piece in pieces]


def _slanted_sides(pen: Pen, kind: str, size: complex) -> Complexes:
    """A parallelogram or hexagon whose long sides are level."""
    x, y = size.real / 2, size.imag / 2
    inset = min(y * pen.rng.uniform(0.45, 1.3), x * (0.6 if kind == "hexagon" else 0.7))
    if kind == "hexagon":
        ring = np.array(
            [-x, inset - x - 1j * y, x - inset - 1j * y, x, x - inset + 1j * y, inset - x + 1j * y]
        )
        return np.asarray(ring * 1j) if x < 1.25 * y and pen.chance(0.4) else ring
    ring = np.array([inset - x - 1j * y, x - 1j * y, x - inset + 1j * y, 1j * y - x])
    return ring.conj() if pen.chance(0.3) else ring


def _cylinder(pen: Pen, size: complex) -> Strokes:
    x, lid = size.real / 2, min(size.imag * pen.rng.uniform(0.08, 0.19), size.real * 0.25)
    rim = size.imag / 2 - lid
    lower = _stretched(-np.exp(-1j * np.linspace(0, np.pi, 13)), complex(x, lid))
    top, left, right = (
        lower - 1j * rim,
        np.array([-x - 1j * rim, -x + 1j * rim]),
        np.array([x - 1j * rim, x + 1j * rim]),
    )
    base, crown = lower + 1j * rim, lower.conj() - 1j * rim
    pieces = [np.concatenate((top, crown[::-1]))] if pen.chance(0.8) else [crown, top]
    pieces += pen.pick((
        [left, right, base],
        [left, base, right],
        [np.concatenate((left, base)), right],
        [np.concatenate((left, base, right[::-1]))],
        [left, right, np.concatenate((base, lower.conj()[::-1] + 1j * rim))],
    ))  # fmt: skip
    if pen.chance(0.08):
        pieces += [top + 1j * rim * share for share in (0.5, 1.0)[: pen.pick((1, 2))]]
    least = min(size.real, size.imag)
    return [pen.trace(_carelessly(pen, piece, least) + least * pen.miss * pen.noise()) for piece in pieces]


def _carelessly(pen: Pen, piece: Complexes, least: float) -> Complexes:
    """Stopping short, or running on."""
    beyond = least * pen.rng.normal(0.01, 2 * pen.miss) - pen.chance(0.06) * least * pen.rng.uniform(0.1, 0.4)
    if beyond < 0 and len(piece) > 6:
        line = evenly(piece, 40)
        return line[: 40 + int(max(-8, beyond / (abs(line[1] - line[0]) + TINY)))]
    line, leg = piece.copy(), piece[-1:] - piece[-2]
    line[-1:] += unit(leg) * max(beyond, -0.5 * abs(leg[0])) + least * pen.miss * pen.noise()
    return line


def _gone_over(pen: Pen, strokes: Strokes, kind: str) -> Strokes:
    """Overtracing, or the second ring of an accepting state."""
    if kind == "ellipse" and pen.chance(pen.doubles):
        outer = strokes if len(strokes) < 3 else []
        return [ring * pen.rng.uniform(0.7, 0.9) + 0.01 * size_of(ring) * pen.noise() for ring in outer]
    if not pen.chance(0.06):
        return []
    line = evenly(pen.pick(strokes), 40)
    start, count = pen.pick(((0, 40), (int(pen.rng.integers(25)), 15)))
    return [pen.trace(line[start : start + count] + 0.012 * size_of(line) * pen.noise())]


def _stretched(points: Complexes, by: complex) -> Complexes:
    return np.asarray(points.real * by.real + 1j * points.imag * by.imag)


def _rounded(size: complex, radius: float) -> Complexes:
    quarter = np.exp(0.5j * np.pi * np.linspace(0, 1, 6))
    inner = _stretched(np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]), size / 2 - radius * (1 + 1j))
    return np.concatenate([corner + radius * quarter * 1j**turns for turns, corner in enumerate(inner)])
