"""Draws the pages that the networks learn from, and turns them into tables of cues and answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from strokewise.diagram.evidence import Group, gather_evidence, measure
from strokewise.diagram.group_cues import group_cues
from strokewise.diagram.joining import propose
from strokewise.diagram.networks import KINDS, USES, Networks
from strokewise.diagram.paths import Paths, lay_out
from strokewise.divide.network import Array
from strokewise.ink import Ints, finish
from strokewise.study.diagram import compose
from strokewise.study.diagram.graphs import Graph
from strokewise.study.diagram.pen import Pen
from strokewise.study.diagram.stock import Stock
from strokewise.study.diagram.taught import WIRING, Figure, Lesson
from strokewise.study.diagram.vary import (
    DIVIDER_ERRORS,
    as_seen,
    imagined_p_text,
    redrawn,
    reordered,
    restroked,
)

MIXTURE = {
    "diagram": 0.14,
    "graph": 0.27,
    "tree": 0.035,
    "form": 0.06,
    "table": 0.005,
    "blocks": 0.06,
    "notes": 0.05,
    "circuit": 0.03,
    "real symbol": 0.3,
    "symbol": 0.05,
}
"""The share of pages of each sort. A page of one symbol costs little, so there are many."""
LONE_KINDS = {"other": 8, "text": 1.5, "arrow": 0.7, "line": 0.1, "hexagon": 0.1}
"""How often each kind is drawn for a page of one real symbol. The kinds not named have 1."""
TURNING = {"diagram": 0.65, "real symbol": 0.45, "symbol": 0.5, "circuit": 0.5}
"""The chance that a page of these sorts is mirrored or turned. Other sorts are so less often."""
EXCERPT_STROKES = 70
UNFINISHED = 0.12
UNKNOWN = -1

_COMPOSERS = {"tree": compose.tree, "form": compose.form, "table": compose.table, "blocks": compose.blocks}

Table = dict[str, Array]


@dataclass(frozen=True)
class Example:
    lesson: Lesson
    paths: Paths


def draw_example(stock: Stock, rng: Generator) -> Example:
    sort = str(rng.choice(list(MIXTURE), p=list(MIXTURE.values())))
    lesson = _draw_lesson(sort, Pen(stock, rng))
    # Radio buttons and check boxes are what dividers most often take for letters.
    errors = DIVIDER_ERRORS[-1] if sort == "form" else rng.choice(DIVIDER_ERRORS)
    seen = as_seen(lesson, rng, TURNING.get(sort, 0.15))
    return Example(lesson, finish(lay_out(seen, imagined_p_text(lesson, errors, rng))))


def _draw_lesson(sort: str, pen: Pen) -> Lesson:
    """Where the stock has no page of the sort, a composed one takes its place."""
    stock, rng = pen.stock, pen.rng
    if pages := {"notes": stock.notes, "circuit": stock.circuits}.get(sort):
        page = pen.pick(pages)
        arrows = [position for position, mark in enumerate(page) if mark.figure]
        middle = pen.pick(arrows) if arrows and pen.chance(0.6) else int(rng.integers(len(page)))
        return _excerpt(page, max(0, middle - EXCERPT_STROKES // 2))
    if sort == "real symbol" and stock.lone:
        weights = np.array([LONE_KINDS.get(kind, 1) for kind in stock.lone])
        kind = rng.choice(list(stock.lone), p=weights / weights.sum())
        return restroked(pen.pick(stock.lone[kind])[:EXCERPT_STROKES], rng)
    if sort in ("symbol", "real symbol"):
        return compose.lone_symbol(pen)
    if sort == "diagram" and stock.diagrams:
        lesson = redrawn(pen.pick(stock.diagrams), rng)
    else:
        lesson = _COMPOSERS[sort](pen) if sort in _COMPOSERS else Graph(pen).compose()
    if pen.chance(UNFINISHED):
        begun = {mark.figure for mark in lesson[: 1 + rng.integers(len(lesson))]}
        lesson = [mark for mark in lesson if mark.figure in begun]
    return reordered(restroked(lesson, rng), rng)


def _excerpt(page: Lesson, start: int) -> Lesson:
    """Nothing is said of a symbol that it cuts."""
    cut = {mark.figure for mark in page[:start] + page[start + EXCERPT_STROKES :] if mark.figure}
    kept = page[start : start + EXCERPT_STROKES]
    return [replace(mark, figure=None, pointing=None) if mark.figure in cut else mark for mark in kept]


def link_table(example: Example) -> Table:
    """One row a stroke."""
    lesson, chunks = example.lesson, list(measure(example.paths))
    others = example.paths.neighbours
    is_text = np.array([mark.is_text for mark in lesson])
    figure, line, word = (
        _numbered([getattr(mark, level) for mark in lesson]) for level in ("figure", "line", "word")
    )

    def same(numbers: Ints) -> Ints:
        return np.where(
            (numbers[:, None] == UNKNOWN) | (numbers[others] == UNKNOWN),
            UNKNOWN,
            numbers[:, None] == numbers[others],
        )

    both_text = is_text[:, None] & is_text[others]
    one_known = (figure[:, None] == UNKNOWN) != (figure[others] == UNKNOWN)
    symbols = np.select(
        (one_known | (is_text[:, None] != is_text[others]), same(line) == 1), (0, 1), same(figure)
    )
    lines, words = (np.where(both_text, same(numbers), UNKNOWN) for numbers in (line, word))
    links = np.stack((symbols, lines, words), axis=2)
    links[others == np.arange(len(lesson))[:, None]] = UNKNOWN
    return {
        "strokes": np.concatenate([chunk.strokes for chunk in chunks], dtype=np.float16),
        "pairs": np.concatenate([chunk.pairs for chunk in chunks], dtype=np.float16),
        "offsets": (others - np.arange(len(lesson))[:, None]).astype(np.int32),
        "uses": np.array([[use in mark.uses for use in range(len(USES))] for mark in lesson]),
        "pointing": np.array([mark.pointing or (UNKNOWN, UNKNOWN) for mark in lesson], np.int8),
        "links": links.astype(np.int8),
    }


def _numbered(things: Sequence[object]) -> Ints:
    numbers: dict[object, int] = {None: UNKNOWN}
    return np.array([numbers.setdefault(thing, len(numbers)) for thing in things])


def group_tables(example: Example, networks: Networks) -> Iterator[Table]:
    """One row for each group that would be proposed, and for each true symbol."""
    lesson = example.lesson
    members: dict[Figure, Group] = {}
    for position, mark in enumerate(lesson):
        if mark.figure and not mark.is_text:
            members[mark.figure] = (*members.get(mark.figure, ()), position)
    truth = {group: figure for figure, group in members.items()}
    evidence = finish(gather_evidence(example.paths, networks))
    groups = sorted({*finish(propose(evidence)), *truth})
    if not groups:
        return

    def possible_kinds(group: Group) -> Sequence[str]:
        figure = lesson[group[0]].figure
        if group in truth:
            return [truth[group].kind]
        # A piece of a doodle is still a doodle.
        if figure and figure.kind == "other" and all(lesson[at].figure is figure for at in group):
            return ["other"]
        return ["line", "triangle", "other"] if all(lesson[at].uses == WIRING for at in group) else KINDS

    def wholeness(group: Group) -> int:
        return group in truth if any(lesson[at].figure or lesson[at].is_text for at in group) else UNKNOWN

    yield {
        "cues": group_cues(evidence, groups).astype(np.float16),
        "kinds": np.array([[kind in kinds for kind in KINDS] for kinds in map(possible_kinds, groups)]),
        "whole": np.array([wholeness(group) for group in groups], np.int8),
        "dashed": np.array([truth[group].dashed if group in truth else UNKNOWN for group in groups], np.int8),
    }


def stacked(tables: Sequence[Table]) -> Table:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
