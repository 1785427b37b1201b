"""Real ink sorted into parts, from which new diagrams are composed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from strokewise.diagram.clean import NODE_KINDS
from strokewise.diagram.networks import HEAD, SHAFT
from strokewise.diagram.plane import Complexes, as_complex, evenly, unit
from strokewise.ink import Page
from strokewise.study.diagram.taught import (
    FORWARD,
    WIRING,
    Figure,
    Lesson,
    Taught,
    extent_of,
    is_whole,
    lesson_from,
    size_of,
)

Strokes = list[Complexes]

DOODLED_KINDS = {
    "circle": "ellipse",
    "square": "rectangle",
    "triangle": "triangle",
    "hexagon": "hexagon",
    "line": "line",
}
"""Quick, Draw! subjects that are labelled `other`, but are one of our kinds."""
CIRCUITS = ("gates", "coursework")
LONGEST_WORD = 9
_DESCENDING, _SHORT = set("fgjpqy"), set("acegmnopqrsuvwxyz")


@dataclass
class Stock:
    diagrams: list[Lesson] = field(default_factory=list)
    notes: list[Lesson] = field(default_factory=list)
    """Pages whose symbols are known only in part."""
    circuits: list[Lesson] = field(default_factory=list)
    """Pages with no symbols, but known to hold neither arrows nor boxes."""
    lone: dict[str, list[Lesson]] = field(default_factory=lambda: defaultdict(list))
    """Pages of one symbol, by its kind."""
    nodes: dict[str, list[Strokes]] = field(default_factory=lambda: defaultdict(list))
    arrows: list[Lesson] = field(default_factory=list)
    """Straight ones, running from 0 to 1."""
    heads: list[Strokes] = field(default_factory=list)
    """Of size one, on a shaft that runs rightward and ends at 0."""
    words: list[Strokes] = field(default_factory=list)
    letters: list[Strokes] = field(default_factory=list)
    """`words` and `letters` start at 0, about their middle line, with capitals one high."""


def take_stock(pages: Iterable[Page]) -> Stock:
    stock = Stock()
    for page in pages:
        lesson = lesson_from(page)
        if not lesson:
            continue
        _take_writing(stock, page)
        if len(page.symbols) == 1 and is_whole(page) and (figure := lesson[0].figure):
            if figure.kind == "other" and (kind := DOODLED_KINDS.get(str(page.meta.get("diagram")))):
                lesson = lesson_from(replace(page, symbols=[page.symbols[0] | {"kind": kind}]))
                figure = Figure(kind)
            stock.lone[figure.kind].append(lesson)
        elif not page.symbols and page.meta.get("diagram") in CIRCUITS:
            stock.circuits.append(_as_circuit(lesson))
        elif page.symbols:
            (stock.diagrams if is_whole(page) else stock.notes).append(lesson)
        for figure, marks in figures_of(lesson).items():
            if figure.kind in NODE_KINDS and not figure.dashed:
                stock.nodes[figure.kind].append([mark.points for mark in marks])
            elif figure.kind == "arrow":
                _take_arrow(stock, marks)
    return stock


def _as_circuit(lesson: Lesson) -> Lesson:
    """Wires and gates. A closed stroke may be a true circle or triangle, so nothing is said of it."""
    return [
        mark
        if mark.is_text or abs(mark.points[-1] - mark.points[0]) < 0.3 * size_of(mark.points)
        else replace(mark, uses=WIRING, pointing=(False, False))
        for mark in lesson
    ]


def figures_of(lesson: Lesson) -> dict[Figure, Lesson]:
    figures: dict[Figure, Lesson] = defaultdict(list)
    for mark in lesson:
        if mark.figure:
            figures[mark.figure].append(mark)
    return figures


def plain_shaft(arrow: Lesson) -> Taught | None:
    """The shaft of an arrow that is one stroke of shaft, ending straight, and strokes of head."""
    shafts = [mark for mark in arrow if mark.uses != (HEAD,)]
    if len(shafts) != 1 or len(arrow) == 1 or shafts[0].uses != (SHAFT,) or not shafts[0].pointing:
        return None
    last = evenly(shafts[0].points, 64)[:: 1 if shafts[0].pointing == FORWARD else -1][-16:]
    return shafts[0] if abs(last[-1] - last[0]) > 0.9 * abs(np.diff(last)).sum() else None


def _take_arrow(stock: Stock, arrow: Lesson) -> None:
    shafts = [mark for mark in arrow if mark.uses != (HEAD,)]
    if len(shafts) != 1 or not shafts[0].pointing:
        return
    line = evenly(shafts[0].points, 64)[:: 1 if shafts[0].pointing == FORWARD else -1]
    ink = np.concatenate([mark.points for mark in arrow])
    span = ink[abs(ink - line[0]).argmax()] - line[0]
    if (
        span
        and abs(((line[:32] - line[0]) / span).imag).max() < 0.12
        and abs(((ink - line[0]) / span).imag).max() < 0.5
    ):
        stock.arrows.append([replace(mark, points=(mark.points - line[0]) / span) for mark in arrow])
    barbs = [mark.points for mark in arrow if mark.uses == (HEAD,)]
    if plain_shaft(arrow) and (scale := size_of(np.concatenate(barbs)) * unit(line[-1:] - line[-12])[0]):
        stock.heads.append([(barb - line[-1]) / scale for barb in barbs])


def _take_writing(stock: Stock, page: Page) -> None:
    points = {stroke.id: stroke.points for stroke in page.strokes}
    # The labels of diagrams are few, and are not left to be outnumbered by running text.
    copies = 4 if len(page.symbols) > 1 and is_whole(page) else 1
    for symbol in page.symbols:
        text = symbol.get("text") or ""
        is_word = len(text) <= LONGEST_WORD and " " not in text and len(symbol["strokes"]) <= 2 * LONGEST_WORD
        if symbol.get("kind") != "text" or not is_word or (text and not any(map(str.isalnum, text))):
            continue
        strokes = [as_complex(points[stroke]) for stroke in symbol["strokes"]]
        low, high = extent_of(strokes)
        letters, span = set(text), high - low
        height = 0.6 + 0.4 * bool(letters - _SHORT) + 0.4 * bool(letters & _DESCENDING) if text else 1.3
        if span.imag > span.real / (1.5 * (len(text) or 3) + 1):
            origin = complex(low.real, (low + high).imag / 2)
            placed = [(stroke - origin) * height / span.imag for stroke in strokes]
            (stock.letters if len(text) == 1 else stock.words).extend([placed] * copies)
