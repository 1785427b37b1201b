"""The sorts of page that the default divider learns from, real and composed, and the share of each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.random import Generator

from strokewise.diagram.plane import as_points
from strokewise.ink import Page, Stroke
from strokewise.study.diagram.compose import form, table, tree
from strokewise.study.diagram.graphs import Graph
from strokewise.study.diagram.pen import Pen
from strokewise.study.diagram.stock import Stock, take_stock
from strokewise.study.divider import compose
from strokewise.study.divider.compose import Sets
from strokewise.study.divider.marked_writing import marked_writing
from strokewise.study.divider.vary import any_way_up, extent, log_uniform, transformed

MOST_STROKES = 160
"""Longer pages are cut, so that a batch holds many hands."""
MOST_OPENING_STROKES = 6

MIXED_SHARES = {"notes": 40, "flowcharts": 7, "statics": 7, "gates": 6, "coursework": 5}
ONE_CLASS_SHARES = {
    "lines": 1,
    "words": 2.5,
    "maths": 2,
    "characters": 1.5,
    "scripts": 3,
    "doodles": 6,
    "music": 1.2,
    "shapes": 0.6,
}
OPENINGS_SHARE = 1.3
"""Each share is of the strokes in a batch. Every mixed set has its own share of openings."""

CLASS_WEIGHTS = {"statics": {"shape": 2.0}, "gates": {"text": 2.0}, "coursework": {"text": 1.5}}
"""How lopsided a small set happens to be says nothing about new ink, so its rarer class counts for more."""

TEXT_MM, DRAWING_MM, ANY_MM = (3, 16), (6, 90), (4, 170)
"""Sizes for ink that has none of its own: as people write, as they draw, and up to a whole screen."""
ANY_SIZE_SHARE = 0.5
ANY_WAY_UP_SHARE = 0.12
"""Of mixed pages. Writing is still writing up an axis, from across the table, or from right to left."""


@dataclass(frozen=True)
class Recipe:
    name: str
    share: float
    make: Callable[[Generator], list[Stroke]]
    """Gives strokes in millimetres."""
    class_weights: Mapping[str, float] = field(default_factory=dict)


def sets_of(pages: Sequence[Page]) -> Sets:
    """The corpus's pages have ids such as "notes/018". Any other ink is one more mixed set."""
    sets: dict[str, list[Page]] = {}
    for page in pages:
        name = str(page.meta.get("id")).partition("/")[0]
        if page.strokes:
            sets.setdefault(name if name in MIXED_SHARES | ONE_CLASS_SHARES else "other", []).append(page)
    return sets


def recipes_for(sets: Sets) -> list[Recipe]:
    recipes = []
    for name, pages in sets.items():
        if name in ONE_CLASS_SHARES:
            recipes.append(Recipe(name, ONE_CLASS_SHARES[name], partial(_lone, pages)))
            continue
        share = MIXED_SHARES.get(name, min(MIXED_SHARES.values()))
        recipes.append(Recipe(name, share, partial(_excerpt, pages), CLASS_WEIGHTS.get(name, {})))
        recipes.append(Recipe(f"{name} openings", OPENINGS_SHARE, partial(_opening, pages)))
    if sets.keys() >= ONE_CLASS_SHARES.keys():
        stock = take_stock(page for pages in sets.values() for page in pages)
        recipes += [
            Recipe("labelled drawings", 11, partial(_labelled_drawing, sets)),
            Recipe("marked writing", 7, partial(_marked_writing, sets)),
            Recipe("sketches", 3, partial(_sketch, sets)),
            Recipe("diagrams", 10, partial(_diagram, stock)),
        ]
    return recipes


def _in_millimetres(page: Page, strokes: Sequence[Stroke], rng: Generator) -> list[Stroke]:
    """From half size to the size at which people write with a finger or a mouse."""
    return transformed(strokes, np.eye(2) * np.exp(rng.normal(0.2, 0.5)) / page.units_per_mm)


def _excerpt(pages: Sequence[Page], rng: Generator) -> list[Stroke]:
    page = compose.any_page(pages, rng)
    spare = len(page.strokes) - MOST_STROKES
    # Starts beyond either end are pulled in, so that a page's ends are seen about as often as its middle.
    start = np.clip(rng.integers(-MOST_STROKES // 2, spare + MOST_STROKES // 2), 0, spare) if spare > 0 else 0
    strokes = _in_millimetres(page, page.strokes[start : start + MOST_STROKES], rng)
    return transformed(strokes, any_way_up(rng)) if rng.random() < ANY_WAY_UP_SHARE else strokes


def _opening(pages: Sequence[Page], rng: Generator) -> list[Stroke]:
    """The first few strokes of a page, or those that follow the longest of some moves of the pen."""
    page = compose.any_page(pages, rng)
    strokes, start = page.strokes, 0
    if len(strokes) > 1 and rng.random() < 0.5:
        start = max(
            rng.integers(1, len(strokes), 8),
            key=lambda index: abs(strokes[index].points[0] - strokes[index - 1].points[-1]).sum(),
        )
    return _in_millimetres(page, strokes[start : start + rng.integers(1, MOST_OPENING_STROKES + 1)], rng)


def _lone(pages: Sequence[Page], rng: Generator) -> list[Stroke]:
    strokes = compose.pick(pages, rng)[:MOST_STROKES]
    is_text = strokes[0].label == "text"
    if not is_text and rng.random() < 0.4:
        strokes = transformed(strokes, any_way_up(rng))
    low, high = extent(strokes)
    width, height = high - low
    size = max(height, width / 8 if is_text else width, 1e-9)
    sizes = ANY_MM if rng.random() < ANY_SIZE_SHARE else TEXT_MM if is_text else DRAWING_MM
    return transformed(strokes, np.eye(2) * log_uniform(rng, *sizes) / size)


def _labelled_drawing(sets: Sets, rng: Generator) -> list[Stroke]:
    return transformed(compose.labelled_drawing(sets, rng), np.eye(2) * log_uniform(rng, 20, 160))


def _sketch(sets: Sets, rng: Generator) -> list[Stroke]:
    return _excerpt([compose.lettered_sketch(sets, rng)], rng)


def _marked_writing(sets: Sets, rng: Generator) -> list[Stroke]:
    return transformed(marked_writing(sets, rng), np.eye(2) * log_uniform(rng, *TEXT_MM))


def _diagram(stock: Stock, rng: Generator) -> list[Stroke]:
    """A graph, chart, form or table, as composed for the diagram recogniser."""
    pen = Pen(stock, rng)
    marks = Graph(pen).compose() if pen.chance(0.7) else pen.pick((tree, form, table))(pen)
    strokes = [Stroke(0, as_points(mark.points), label="text" if mark.is_text else "shape") for mark in marks]
    return _excerpt([Page(strokes, units_per_mm=1)], rng)
