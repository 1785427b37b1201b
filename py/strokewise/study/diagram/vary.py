"""Varies a lesson, so that no model can lean on a layout, a drawing order, a pen, or a faultless divider."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from strokewise.diagram.networks import HEAD, SHAFT
from strokewise.diagram.plane import as_points, evenly
from strokewise.ink import Floats, Stroke
from strokewise.study.diagram.stock import figures_of, plain_shaft
from strokewise.study.diagram.taught import Figure, Lesson, Taught, size_of
from strokewise.study.divider.vary import slanted, turned, with_another_pen

DIVIDER_ERRORS = (0.002, 0.01, 0.04, 0.15)
"""On a page, the share of easily mistaken strokes that the imagined divider gets wrong: one of these."""


def redrawn(lesson: Lesson, rng: Generator) -> Lesson:
    """A real diagram with its symbols nudged, its heads resized, and at times with lines for arrows."""
    headless = rng.choice((0, 0, 0, 0.1, 0.9))
    head_scale = rng.choice((1, np.exp(rng.normal(0, 0.3))))
    changed: dict[Taught, Taught | None] = {}
    for figure, marks in figures_of(lesson).items():
        shift = complex(*rng.normal(0, 0.015, 2)) * min(size_of(mark.points) for mark in marks)
        shaft = plain_shaft(marks) if figure.kind == "arrow" else None
        if shaft and rng.random() < headless:
            changed |= dict.fromkeys(marks) | {
                shaft: replace(shaft, figure=Figure("line"), pointing=(False, False))
            }
            continue
        for mark in marks:
            points = mark.points + shift
            if shaft and shaft.pointing and mark.uses == (HEAD,):
                tip = shaft.points[-shaft.pointing[1]]
                points = tip + (points - tip) * head_scale + shift
            changed[mark] = replace(mark, points=points)
    return [mark for mark in (changed.get(mark, mark) for mark in lesson) if mark]


def restroked(lesson: Lesson, rng: Generator) -> Lesson:
    """With some shape strokes drawn backward, and some in two goes."""
    varied = []
    for mark in lesson:
        pieces = [mark]
        if mark.figure and not mark.is_text and not mark.figure.dashed:
            if rng.random() < 0.1:
                pointing = (mark.pointing[1], mark.pointing[0]) if mark.pointing else None
                pieces = [mark := replace(mark, points=mark.points[::-1], pointing=pointing)]
            if rng.random() < 0.025 and mark.uses != (HEAD,):
                line, cut = evenly(mark.points, 60), rng.integers(18, 32)
                slip = complex(*rng.normal(0, 0.01, 2)) * size_of(line)
                pieces = [
                    replace(mark, points=line[: cut + rng.integers(3)]),
                    replace(mark, points=line[cut:] + slip),
                ]
        varied += pieces
    return varied


def reordered(lesson: Lesson, rng: Generator) -> Lesson:
    """Labels last, nodes first or symbols shuffled, and some symbols finished later."""
    manner = rng.choice(("as drawn", "labels last", "nodes first", "shuffled"), p=(0.55, 0.15, 0.2, 0.1))
    heads_late = rng.choice((0.02, 0.5), p=(0.9, 0.1))
    turn_of: dict[Figure | None, float] = {}
    turns = []
    for position, mark in enumerate(lesson):
        is_connector = mark.uses[0] in (SHAFT, HEAD)
        late = mark.is_text if manner == "labels last" else is_connector and manner == "nodes first"
        turn = (
            turn_of.setdefault(mark.figure, rng.random())
            if manner == "shuffled"
            else late + position / len(lesson)
        )
        if rng.random() < (heads_late if mark.uses == (HEAD,) else 0.002 if mark.is_text else 0.015):
            turn = rng.uniform(turn, 2)
        turns.append(turn)
    return [lesson[position] for position in np.argsort(turns, kind="stable")]


def as_seen(lesson: Lesson, rng: Generator, turning: float) -> list[Floats]:
    """The strokes' points, by another hand and pen, and with this chance mirrored or turned by quarters."""
    matrix = slanted(rng)
    matrix = (
        matrix + np.diag(matrix.diagonal()) * 1.5
    ) / 2.5  # A stronger slant would make a box a parallelogram.
    if rng.random() < turning:
        upright = any(mark.figure and mark.figure.kind == "cylinder" for mark in lesson)
        matrix = (
            matrix @ np.diag((rng.choice((1, -1)), 1)) @ turned(0 if upright else rng.integers(4) * np.pi / 2)
        )
    strokes = [Stroke(0, as_points(mark.points) @ matrix) for mark in lesson]
    return [stroke.points for stroke in (with_another_pen(strokes, rng) if len(strokes) > 3 else strokes)]


def imagined_p_text(lesson: Lesson, errors: float, rng: Generator) -> Floats:
    """A divider's answers, wrong where dividers go wrong: on small shapes, large letters and whole symbols.

    The real divider has been trained on these pages, and would make too few.
    """
    is_text = np.array([mark.is_text for mark in lesson])
    sizes = np.array([size_of(mark.points) for mark in lesson])
    letter = np.median(sizes[is_text]) if is_text.any() else np.median(sizes) / 2
    mistakable = np.where(is_text, 0.25 + 0.75 * (sizes > 2 * letter), 0.1 + 0.9 * (sizes < 2 * letter))
    luck_of = {mark.figure: rng.random() for mark in lesson}
    shared_luck = np.array([luck_of[mark.figure] if mark.figure else 1 for mark in lesson])
    luck = np.minimum(rng.random(len(lesson)), 2 * shared_luck + 0.001) / (errors * mistakable)
    doubt = abs(rng.normal(0, 2.3, len(lesson)))
    odds = np.select(
        (luck < 1, luck < 5), (-doubt, 1.3 * doubt), rng.normal(rng.uniform(3.5, 9), 1.5, len(lesson))
    )
    return np.asarray(1 / (1 + np.exp(np.where(is_text, -odds, odds))))
