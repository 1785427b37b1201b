"""Draws one symbol at a time in one writer's manner, from real ink where there is some. Lengths are millimetres."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from strokewise.diagram.networks import DRAWING, HEAD, OUTLINE, SHAFT, TEXT
from strokewise.diagram.outlines import variants
from strokewise.diagram.plane import TINY, Complexes, as_complex, as_points, evenly, unit
from strokewise.study.diagram.stock import Stock, Strokes
from strokewise.study.diagram.taught import Figure, Lesson, Taught, extent_of, size_of
from strokewise.study.divider.vary import log_uniform
from strokewise.study.sketches import Hand, handwriting

Item = TypeVar("Item")

HEADS = (
    [[-1 - 0.5j, 0, -1 + 0.5j]],
    [[-1 - 0.5j, 0, -1 + 0.5j]],
    [[0, -1 - 0.5j], [0, -1 + 0.5j]],
    [[-1 - 0.5j, 0], [0, -1 + 0.5j]],
    [[-1 - 0.45j, 0, -1 + 0.45j, -1 - 0.45j]],
    [[0, -1 - 0.45j, -1 + 0.45j, 0]],
    [[-1 - 0.45j, 0, -1 + 0.45j], [-1 - 0.45j, -1 + 0.45j]],
    [[-1 - 0.4j, 0, -1 + 0.4j, -1 - 0.4j, -0.7 + 0.25j, -0.65 - 0.25j, -0.35 + 0.12j, -0.3 - 0.1j]],
)
"""Open, closed and filled heads, as strokes on a shaft that runs rightward and ends at 0."""


class Pen:
    def __init__(self, stock: Stock, rng: Generator) -> None:
        self.stock, self.rng = stock, rng
        self.hand = replace(Hand.random(rng), unsteadiness=rng.uniform(0.2, 2.6))
        self.letter = log_uniform(rng, 3, 7)
        self._real = self.pick((0.0, 0.6, 0.9, 0.9))
        self._head, self._head_size = self.pick(HEADS), self.letter * log_uniform(rng, 0.35, 1.3)
        self._joins_heads = self.pick((0.0, 0.0, 0.1, 0.9))
        self._doubles = self.pick((0.02, 0.02, 0.35))
        self._miss = log_uniform(rng, 0.008, 0.045)

    def pick(self, choices: Sequence[Item]) -> Item:
        return choices[self.rng.integers(len(choices))]

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def noise(self, count: int = 1) -> Complexes:
        return as_complex(self.rng.normal(size=(count, 2)))

    def label(self, words: Sequence[int], lone_letter: bool = False) -> Lesson:
        """Writing centred on 0, with this many words in each line."""
        figure, marks = Figure("text"), []
        space, leading, indent = (
            self.rng.uniform(0.45, 1.2),
            self.rng.uniform(1.35, 2.1),
            self.pick((0, 0.5, 0.5)),
        )
        for row, count in enumerate(words):
            line, width, placed = object(), 0.0, []
            for _ in range(count):
                word, strokes = object(), self._word(lone_letter)
                placed += [(stroke + width, word) for stroke in strokes]
                width += extent_of(strokes)[1].real + space * self.rng.uniform(0.8, 1.25)
            shift = complex(self.rng.normal(-indent * width, 0.15), row * leading)
            marks += [
                Taught((stroke + shift) * self.letter, (TEXT,), figure, None, line, word)
                for stroke, word in placed
            ]
        return moved(marks, -sum(extent_of([mark.points for mark in marks])) / 2)

    def node(self, kind: str, centre: complex, size: complex, dashed: bool = False) -> Lesson:
        real = self.stock.nodes.get(kind, [])
        if kind == "other" or (real and not dashed and self.chance(self._real * min(1, len(real) / 100))):
            strokes = self._fitted(real, size, keep_shape=kind == "other")
        else:
            strokes = self._cylinder(size) if kind == "cylinder" else self._ring(kind, size, dashed)
        if kind != "other" and not dashed:
            strokes += self._gone_over(strokes, kind)
        figure = Figure(kind, dashed)
        return [
            Taught(stroke + centre, (DRAWING if kind == "other" else OUTLINE,), figure) for stroke in strokes
        ]

    def connector(self, route: Complexes, heads: int, dashed: bool = False) -> Lesson:
        figure = Figure("arrow" if heads else "line", dashed)
        span, length = route[-1] - route[0], abs(np.diff(route)).sum()
        if (
            heads == 1
            and len(route) == 2
            and not dashed
            and length < 8 * self.letter
            and self.stock.arrows
            and self.chance(self._real)
        ):
            return [
                replace(mark, points=route[0] + mark.points * span, figure=figure)
                for mark in self.pick(self.stock.arrows)
            ]
        bends = range(1, len(route) - 1) if len(route) < 7 else ()
        lifts = [bend for bend in bends if self.chance(self.hand.lifts / 2)]
        dense = evenly(route, max(8, int(length / 1.5)))
        shafts = (
            self._dashes(route)
            if dashed
            else [route[start : end + 1] for start, end in pairwise([0, *lifts, len(route) - 1])]
        )
        barbs = []
        for way in (1, -1)[:heads]:
            tip, before = dense[::way][[-1, -3]]
            turn = unit(np.array(tip - before)) * np.exp(1j * self.rng.normal(0, 0.15))
            scale = turn * min(self._head_size * self.rng.uniform(0.75, 1.3), length * 0.55 / heads)
            if self.stock.heads and self.chance(self._real / 2):
                barbs += [tip + 1.4 * scale * stroke for stroke in self.pick(self.stock.heads)]
                continue
            spread = self.rng.uniform(0.7, 1.7)
            head = [
                tip + scale * (np.real(part) + 1j * spread * np.imag(part) + 0.1 * self.noise(len(part)))
                for part in self._head
            ]
            if way == 1 and self.chance(self._joins_heads):
                shafts[-1] = np.concatenate((shafts[-1], head.pop(0)))
            shift = scale * (self.rng.uniform(-0.15, 0.5) + 0.1 * self.noise()[0])
            barbs += [self.trace(part + shift) for part in head]
        marks = [Taught(self.trace(shaft), (SHAFT,), figure, (heads == 2, heads > 0)) for shaft in shafts]
        marks += [Taught(barb, (HEAD,), figure) for barb in barbs]
        return marks[::-1] if self.chance(0.04) else marks

    def drawing(self, strokes: Strokes) -> Lesson:
        figure = Figure("other")
        return [Taught(self.trace(stroke), (DRAWING,), figure) for stroke in strokes]

    def trace(self, path: Complexes) -> Complexes:
        """The path as a hand draws it: never quite straight, and at times with a hook where the pen lands or lifts."""
        points = as_complex(self.hand.trace(as_points(path), self.rng)[:, :2])
        hook = min(0.08 * size_of(path), 0.15 * self.letter)
        start, end = (
            points[[at]] + hook * self.noise() if self.chance(0.2) else points[:0] for at in (0, -1)
        )
        return np.concatenate((start, points, end))

    def _word(self, lone_letter: bool) -> Strokes:
        real = self.stock.letters if lone_letter or self.chance(0.12) else self.stock.words
        if real and lone_letter and self.chance(0.35):
            first, scale = self.pick(real), self.pick((0.55, 1.0))
            subscript = complex(extent_of(first)[1].real + self.rng.uniform(0.1, 0.5), 1 - scale)
            return first + [subscript + scale * stroke for stroke in self.pick(real)]
        if real and not self.chance(0.04):
            return self.pick(real)
        text = "".join(
            self.rng.choice(
                list("abcdeilmnorstuxyABCDNOT0123456789=+"), 1 if lone_letter else self.rng.integers(2, 7)
            )
        )
        return [as_complex(stroke[:, :2]) - 0.5j for stroke in handwriting(text, self.rng)]

    def _fitted(self, real: Sequence[Strokes], size: complex, keep_shape: bool) -> Strokes:
        """Of a few real symbols, the nearest in proportions, stretched to the size."""
        choices = [
            (strokes, *extent_of(strokes))
            for strokes in (self.pick(real) for _ in range(1 if keep_shape else 3))
        ]
        strokes, low, high = min(choices, key=lambda choice: abs(np.angle((choice[2] - choice[1]) / size)))
        across, down = size.real / ((high - low).real + TINY), size.imag / ((high - low).imag + TINY)
        if keep_shape:
            across, down = min(across, 1.4 * down), min(down, 1.4 * across)
        mirror = self.pick((1, 1, -1))
        return [_stretched(stroke - (low + high) / 2, complex(mirror * across, down)) for stroke in strokes]

    def _ring(self, kind: str, size: complex, dashed: bool) -> Strokes:
        least = min(size.real, size.imag)
        shapes = variants(kind)
        ring = shapes[0] if self.chance(0.4) else self.pick(shapes)
        if kind == "triangle" and self.chance(0.3):
            ring = np.array([self.rng.uniform(-0.6, 0.6) - 1j, 1 + 1j, -1 + 1j]) * 1j ** self.rng.integers(4)
        if kind in ("parallelogram", "hexagon"):
            ring = (
                self._slanted_sides(kind, size)
                if size.real > size.imag
                else 1j * self._slanted_sides(kind, 1j * size.conjugate())
            )
        else:
            ring = _stretched(ring, size / 2)
        if kind == "ellipse" and self.chance(0.3):
            ring = _rounded(size, least / 2)
        elif kind == "rectangle" and self.chance(0.2):
            ring = _rounded(size, least * self.rng.uniform(0.08, 0.25))
        smooth = len(ring) > 6
        if smooth:
            phases = np.angle(ring)[:, None] * (2, 3) + self.rng.uniform(0, 7, 2)
            ring = ring + unit(ring) * least * self._miss * 0.6 * np.sin(phases).sum(axis=1)
        else:
            ring = ring + least * self._miss * self.noise(len(ring))
        ring = np.roll(ring, self.rng.integers(len(ring)))[:: self.pick((1, -1))] * np.exp(
            1j * self.rng.normal(0, 0.035)
        )
        ring = np.append(ring, ring[0])
        if dashed:
            return [self.trace(dash) for dash in self._dashes(ring)]
        lifts = [
            at
            for at in range(1, len(ring) - 1)
            if self.chance(self.hand.lifts * (1.5 / len(ring) if smooth else 1))
        ]
        pieces = [ring[start : end + 1] for start, end in pairwise([0, *lifts, len(ring) - 1])]
        if self.chance(0.3):
            pieces = [pieces[index] for index in self.rng.permutation(len(pieces))]
        return [self.trace(self._carelessly(piece, least)[:: self.pick((1, 1, -1))]) for piece in pieces]

    def _slanted_sides(self, kind: str, size: complex) -> Complexes:
        """A parallelogram or hexagon whose long sides are level."""
        x, y = size.real / 2, size.imag / 2
        inset = min(y * self.rng.uniform(0.55, 1.3), x * (0.6 if kind == "hexagon" else 0.7))
        if kind == "hexagon":
            ring = np.array(
                [-x, inset - x - 1j * y, x - inset - 1j * y, x, x - inset + 1j * y, inset - x + 1j * y]
            )
            return ring * (1j if x < 1.25 * y and self.chance(0.4) else 1)
        ring = np.array([inset - x - 1j * y, x - 1j * y, x - inset + 1j * y, 1j * y - x])
        return ring.conj() if self.chance(0.3) else ring

    def _cylinder(self, size: complex) -> Strokes:
        x, lid = size.real / 2, min(size.imag * self.rng.uniform(0.08, 0.19), size.real * 0.25)
        rim = size.imag / 2 - lid
        lower = _stretched(-np.exp(-1j * np.linspace(0, np.pi, 13)), complex(x, lid))
        top, left, right = (
            lower - 1j * rim,
            np.array([-x - 1j * rim, -x + 1j * rim]),
            np.array([x - 1j * rim, x + 1j * rim]),
        )
        base, crown = lower + 1j * rim, lower.conj() - 1j * rim
        pieces = [np.concatenate((top, crown[::-1]))] if self.chance(0.8) else [crown, top]
        pieces += self.pick((
            [left, right, base],
            [left, base, right],
            [np.concatenate((left, base)), right],
            [np.concatenate((left, base, right[::-1]))],
            [left, right, np.concatenate((base, lower.conj()[::-1] + 1j * rim))],
        ))  # fmt: skip
        if self.chance(0.08):
            pieces += [top + 1j * rim * share for share in (0.5, 1.0)[: self.pick((1, 2))]]
        least = min(size.real, size.imag)
        return [
            self.trace(self._carelessly(piece, least) + least * self._miss * self.noise()) for piece in pieces
        ]

    def _carelessly(self, piece: Complexes, least: float) -> Complexes:
        """Stopping short, or running on."""
        beyond = least * self.rng.normal(0.01, 2 * self._miss) - self.chance(0.06) * least * self.rng.uniform(
            0.1, 0.4
        )
        line = evenly(piece, 40) if beyond < 0 and len(piece) > 6 else piece.copy()
        if beyond < 0 and len(piece) > 6:
            return line[: 40 + int(max(-8, beyond / (abs(line[1] - line[0]) + TINY)))]
        leg = line[-1:] - line[-2]
        line[-1:] += unit(leg) * max(beyond, -0.5 * abs(leg[0])) + least * self._miss * self.noise()
        return line

    def _gone_over(self, strokes: Strokes, kind: str) -> Strokes:
        """Overtracing, or the second ring of an accepting state."""
        if kind == "ellipse" and self.chance(self._doubles):
            return (
                [
                    stroke * self.rng.uniform(0.7, 0.9) + 0.01 * size_of(stroke) * self.noise()
                    for stroke in strokes[:2]
                ]
                if len(strokes) < 3
                else []
            )
        if not self.chance(0.06):
            return []
        line = evenly(self.pick(strokes), 40)
        start, count = self.pick(((0, 40), (int(self.rng.integers(25)), 15)))
        return [self.trace(line[start : start + count] + 0.012 * size_of(line) * self.noise())]

    def _dashes(self, path: Complexes) -> Strokes:
        length = abs(np.diff(path)).sum()
        count = int(np.clip(length / (self.letter * self.rng.uniform(0.6, 1.8)), 3, 36))
        line, drawn = evenly(path, 12 * count), self.rng.integers(4, 9)
        starts = [*range(0, len(line) - 12, 12), len(line) - drawn - 1]
        return [
            line[start : start + drawn + self.rng.integers(-1, 3)] + length / count * 0.04 * self.noise()
            for start in starts
        ]


def moved(marks: Lesson, by: complex) -> Lesson:
    return [replace(mark, points=mark.points + by) for mark in marks]


def _stretched(points: Complexes, by: complex) -> Complexes:
    return np.asarray(points.real * by.real + 1j * points.imag * by.imag)


def _rounded(size: complex, radius: float) -> Complexes:
    quarter = np.exp(0.5j * np.pi * np.linspace(0, 1, 6))
    inner = _stretched(np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]), size / 2 - radius * (1 + 1j))
    return np.concatenate([corner + radius * quarter * 1j**turns for turns, corner in enumerate(inner)])
