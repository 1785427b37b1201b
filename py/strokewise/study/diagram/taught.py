"""Strokes with the answers that the networks should give, as far as labelled ink tells them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from strokewise.diagram.clean import CONNECTOR_KINDS
from strokewise.diagram.networks import DRAWING, HEAD, OUTLINE, SHAFT, TEXT
from strokewise.diagram.plane import Complexes, as_complex, corners_of, evenly, unit
from strokewise.ink import Floats, Json, Page

ANY_SHAPE = (OUTLINE, SHAFT, HEAD, DRAWING)
WIRING = (SHAFT, DRAWING)
FORWARD, BACKWARD = (False, True), (True, False)
WORD_GAP = 1.6
"""Words of running text that are closer than this, in heights of the taller, are in one line."""


@dataclass(eq=False)
class Figure:
    """One symbol. Its strokes share this object."""

    kind: str
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Taught:
    """One stroke. None stands for an answer that is not known."""

    points: Complexes
    uses: tuple[int, ...]
    """The `USES` that it may have."""
    figure: Figure | None = None
    pointing: tuple[bool, bool] | None = None
    line: object = None
    word: object = None
    """Strokes of one line, or word, share any one object."""

    @property
    def is_text(self) -> bool:
        return self.uses == (TEXT,)


Lesson = list[Taught]


def extent_of(strokes: Sequence[Complexes]) -> tuple[complex, complex]:
    low, high = corners_of(np.concatenate(strokes))
    return complex(low), complex(high)


def span_of(marks: Lesson) -> complex:
    """Width and height."""
    low, high = extent_of([mark.points for mark in marks])
    return high - low


def size_of(points: Complexes) -> float:
    low, high = corners_of(points)
    return float(abs(high - low))


def is_whole(page: Page) -> bool:
    """Whether its symbols cover all its strokes. If not, its text symbols are taken for words, not labels."""
    return sum(len(symbol["strokes"]) for symbol in page.symbols if symbol.get("kind")) >= len(page.strokes)


def lesson_from(page: Page) -> Lesson:
    """The page's strokes that have a label or a symbol."""
    points = {stroke.id: as_complex(stroke.points) for stroke in page.strokes}
    taught = {
        stroke.id: Taught(points[stroke.id], (TEXT,) if stroke.label == "text" else ANY_SHAPE)
        for stroke in page.strokes
        if stroke.label
    }
    whole = is_whole(page)
    line, before = object(), None
    for symbol in sorted(page.symbols, key=lambda symbol: min(symbol["strokes"])):
        kind, ids = symbol.get("kind"), symbol["strokes"]
        strokes = [points[stroke] for stroke in ids]
        if kind == "text" and not whole:
            box, word = extent_of(strokes), object()
            line, before = line if before and _follows(before, box) else object(), box
            marks = [Taught(stroke, (TEXT,), line=line, word=word) for stroke in strokes]
        elif kind in CONNECTOR_KINDS:
            marks = _connector(strokes, symbol, _node_ink(page, symbol.get("from"), points))
        elif kind:
            figure = Figure(kind, bool(symbol.get("dashed")))
            marks = [
                Taught(stroke, ({"text": TEXT, "other": DRAWING}.get(kind, OUTLINE),), figure)
                for stroke in strokes
            ]
        else:
            continue
        taught.update(zip(ids, marks, strict=True))
    return [taught[stroke.id] for stroke in page.strokes if stroke.id in taught]


def _follows(before: tuple[complex, complex], word: tuple[complex, complex]) -> bool:
    height = max((before[1] - before[0]).imag, (word[1] - word[0]).imag)
    level = word[0].imag < before[1].imag + height / 4 and before[0].imag < word[1].imag + height / 4
    return level and before[0].real < word[0].real < before[1].real + WORD_GAP * height


def _node_ink(page: Page, stroke: int | None, points: dict[int, Complexes]) -> Complexes | None:
    for symbol in page.symbols:
        if stroke in symbol["strokes"]:
            return np.concatenate([evenly(points[each], 32) for each in symbol["strokes"]])
    return None


def _connector(strokes: list[Complexes], symbol: Json, source: Complexes | None) -> list[Taught]:
    """Labelled ink does not tell shafts from heads, so the shaft is followed from the tail."""
    figure = Figure(symbol["kind"], bool(symbol.get("dashed")))
    if figure.kind == "line":
        return [Taught(stroke, (SHAFT,), figure, (False, False)) for stroke in strokes]
    if figure.dashed or symbol.get("heads") == 2:
        return [Taught(stroke, (SHAFT, HEAD), figure) for stroke in strokes]
    lines = np.array([evenly(stroke, 32) for stroke in strokes])
    sizes = np.array([size_of(line) for line in lines])
    ways = dict([_tail(lines, sizes, source)])
    while True:
        last, way = list(ways.items())[-1]
        tip, before = lines[last, ::way][[-1, -6]]
        onward = [
            (index, way)
            for index in set(range(len(lines))) - set(ways)
            for way in (1, -1)
            if abs(lines[index, ::way][0] - tip)
            < 0.3 * sizes[index]
            < 0.4 * abs(lines[index, ::way][-1] - tip)
            and (
                unit(lines[index, ::way][[12]] - lines[index, ::way][0]) * unit(np.array(tip - before)).conj()
            ).real[0]
            > -0.35
        ]
        if not onward:
            break
        ways.update(onward[:1])
    reach = 0.15 * sizes[list(ways)].sum()
    heads = {
        index for index, line in enumerate(lines) if abs(line.mean() - tip) < sizes[index] + reach
    } - set(ways)
    sure = source is not None or len(heads) + len(ways) == len(lines)
    return [
        Taught(stroke, (SHAFT,), figure, (FORWARD if ways[index] == 1 else BACKWARD) if sure else None)
        if index in ways
        else Taught(stroke, (HEAD,) if index in heads else (SHAFT, HEAD), figure)
        for index, stroke in enumerate(strokes)
    ]


def _tail(lines: Complexes, sizes: Floats, source: Complexes | None) -> tuple[int, int]:
    """The stroke at the tail, and the way (1 or -1) that leads away from it."""
    ends = lines[:, [0, -1]]
    if source is not None:
        stroke, end = divmod(int(abs(ends[..., None] - source).min(axis=2).argmin()), 2)
    else:
        # The ink crowds at the head.
        stroke = int(sizes.argmax())
        end = int(abs(ends[stroke] - lines.mean()).argmax())
    return stroke, -1 if end else 1
