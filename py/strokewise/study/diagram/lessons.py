"""Draws the pages that the networks learn from, and turns them into tables of cues and answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from strokewise.diagram.evidence import Group, gather_evidence, measure
from strokewise.diagram.group_cues import group_cues
from strokewise.diagram.joining import propose
from strokewise.diagram.networks import KINDS, USES, Array, Networks
from strokewise.diagram.paths import Paths, lay_out
from strokewise.ink import Ints, finish
from strokewise.study.diagram import compose
from strokewise.study.diagram.pen import Pen
from strokewise.study.diagram.stock import Stock
from strokewise.study.diagram.taught import Figure, Lesson
from strokewise.study.diagram.vary import as_seen, imagined_p_text, redrawn, reordered, restroked

MIXTURE = {
    "diagram": 0.14,
    "graph": 0.28,
    "form": 0.035,
    "table": 0.005,
    "notes": 0.06,
    "real symbol": 0.4,
    "symbol": 0.08,
}
"""The share of pages of each sort. A page of one symbol costs little, so there are many."""
LONE_KINDS = {"other": 8, "text": 1.5, "arrow": 0.7, "line": 0.1, "hexagon": 0.1}
"""How often each kind is drawn for a page of one real symbol. The kinds not named have 1."""
NOTES_STROKES = 70
UNKNOWN = -1

Table = dict[str, Array]


@dataclass(frozen=True)
class Example:
    lesson: Lesson
    paths: Paths


def draw_example(stock: Stock, rng: Generator) -> Example:
    lesson, turning = _draw_lesson(stock, rng)
    return Example(lesson, finish(lay_out(as_seen(lesson, rng, turning), imagined_p_text(lesson, rng))))


def _draw_lesson(stock: Stock, rng: Generator) -> tuple[Lesson, float]:
    """A page, and the chance that it should be mirrored or turned."""
    sort, pen = rng.choice(list(MIXTURE), p=list(MIXTURE.values())), Pen(stock, rng)
    if sort == "diagram" and stock.diagrams:
        return reordered(restroked(redrawn(pen.pick(stock.diagrams), rng), rng), rng), 0.65
    if sort == "notes" and stock.notes:
        page = pen.pick(stock.notes)
        arrows = [position for position, mark in enumerate(page) if mark.figure]
        middle = pen.pick(arrows) if arrows and pen.chance(0.6) else int(rng.integers(len(page)))
        return _whole_figures(page, max(0, middle - NOTES_STROKES // 2)), 0.1
    if sort == "real symbol" and stock.lone:
        weights = np.array([LONE_KINDS.get(kind, 1) for kind in stock.lone])
        kind = rng.choice(list(stock.lone), p=weights / weights.sum())
        return restroked(pen.pick(stock.lone[kind])[:NOTES_STROKES], rng), 0.1 if kind == "text" else 0.5
    if sort in ("symbol", "real symbol"):
        return compose.lone_symbol(pen), 0.5
    lesson = (
        compose.form(pen)
        if sort == "form"
        else compose.table(pen)
        if sort == "table"
        else compose.Graph(pen).compose()
    )
    return reordered(restroked(lesson, rng), rng), 0.15


def _whole_figures(page: Lesson, start: int) -> Lesson:
    cut = {mark.figure for mark in page[:start] + page[start + NOTES_STROKES :]}
    kept = page[start : start + NOTES_STROKES]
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
    proposed = [
        group for group in propose(evidence) if any(lesson[at].figure or lesson[at].is_text for at in group)
    ]
    groups = sorted({*proposed, *truth})
    if not groups:
        return

    def kind(group: Group) -> int:
        """A piece of a doodle is still a doodle."""
        figure = lesson[group[0]].figure
        of_doodle = figure and figure.kind == "other" and all(lesson[at].figure is figure for at in group)
        return KINDS.index(figure.kind) if figure and (group in truth or of_doodle) else UNKNOWN

    yield {
        "cues": group_cues(evidence, groups).astype(np.float16),
        "kind": np.array([kind(group) for group in groups], np.int8),
        "whole": np.array([group in truth for group in groups], np.int8),
        "dashed": np.array([truth[group].dashed if group in truth else UNKNOWN for group in groups], np.int8),
    }


def stacked(tables: Sequence[Table]) -> Table:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
