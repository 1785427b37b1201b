"""One writer's manner of drawing labels and connectors, with real ink where there is some. Lengths are mm."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from strokewise.diagram.networks import DRAWING, HEAD, SHAFT, TEXT
from strokewise.diagram.plane import Complexes, as_complex, as_points, evenly, unit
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
        self.real = self.pick((0.0, 0.6, 0.9, 0.9))  # The chance of taking a symbol from the stock.
        self._head, self._head_size = self.pick(HEADS), self.letter * log_uniform(rng, 0.35, 1.3)
        self._joins_heads = self.pick((0.0, 0.0, 0.1, 0.9))
        self.doubles = self.pick((0.02, 0.02, 0.35))  # The chance that an ellipse has a second ring.
        self.miss = log_uniform(rng, 0.008, 0.045)  # How far corners stray, in sizes of the node.

    def pick(self, choices: Sequence[Item]) -> Item:
        return choices[int(self.rng.integers(len(choices)))]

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

    def connector(self, route: Complexes, heads: int, dashed: bool = False) -> Lesson:
        figure = Figure("arrow" if heads else "line", dashed)
        span, length = route[-1] - route[0], abs(np.diff(route)).sum()
        if (
            heads == 1
            and len(route) == 2
            and not dashed
            and length < 8 * self.letter
            and self.stock.arrows
            and self.chance(self.real)
        ):
            return [
                replace(mark, points=route[0] + mark.points * span, figure=figure)
                for mark in self.pick(self.stock.arrows)
            ]
        bends = range(1, len(route) - 1) if len(route) < 7 else ()
        lifts = [bend for bend in bends if self.chance(self.hand.lifts / 2)]
        dense = evenly(route, max(8, int(length / 1.5)))
        shafts = (
            self.dashes(route)
            if dashed
            else [route[start : end + 1] for start, end in pairwise([0, *lifts, len(route) - 1])]
        )
        barbs = []
        for way in (1, -1)[:heads]:
            tip, before = dense[::way][[-1, -3]]
            turn = unit(np.array(tip - before)) * np.exp(1j * self.rng.normal(0, 0.15))
            scale = turn * min(self._head_size * self.rng.uniform(0.75, 1.3), length * 0.55 / heads)
            if self.stock.heads and self.chance(self.real / 2):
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
        """The path as a hand draws it: never quite straight, and at times hooked at an end."""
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

    def dashes(self, path: Complexes) -> Strokes:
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
