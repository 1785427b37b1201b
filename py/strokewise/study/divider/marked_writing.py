"""Composed notes: lines of real writing, with real shapes as underlines, frames, bullets and arrows."""

import numpy as np
from numpy.random import Generator

from strokewise.ink import Floats, Stroke
from strokewise.study.divider.compose import Sets, any_page, writing
from strokewise.study.divider.vary import extent, log_uniform, transformed, turned

_LINES = {"maths": 0.4, "lines": 0.25, "words": 0.25, "characters": 0.1}
_MOST_LINE_STROKES = 20
_MARKS = {"underline": 0.3, "strike": 0.05, "frame": 0.12, "bullet": 0.13, "arrow": 0.15, "none": 0.25}


def marked_writing(sets: Sets, rng: Generator) -> list[Stroke]:
    """Writing about one unit high. Each mark follows its line, or waits until all the lines are written."""
    page: list[Stroke] = []
    late: list[Stroke] = []
    top = 0.0
    for mark in rng.choice(list(_MARKS), rng.integers(2, 6), p=list(_MARKS.values())):
        line = writing(sets, rng, _LINES, _MOST_LINE_STROKES)
        line = transformed(line, np.eye(2), np.array([rng.normal(0, 0.7), top]))
        low, high = extent(line)
        if mark == "bullet":
            size = rng.uniform(0.7, 1.3)
            corner = np.array([low[0] - size - rng.uniform(0.4, 1), (low[1] + high[1] - size) / 2])
            page += _stretched(_outline(sets, rng), corner, corner + size)
        page += line
        if mark == "arrow":
            page += _arrow_and_more(sets, low, high, rng)
        elif mark in ("underline", "strike", "frame"):
            (late if rng.random() < 0.25 else page).extend(_emphasis(mark, sets, low, high, rng))
        top = high[1] + rng.uniform(0.5, 1.3)
    return page + late


def _emphasis(mark: str, sets: Sets, low: Floats, high: Floats, rng: Generator) -> list[Stroke]:
    if mark == "frame":
        return _stretched(
            _outline(sets, rng), low - rng.uniform(0.2, 0.6, 2), high + rng.uniform(0.2, 0.6, 2)
        )
    level = high[1] + rng.uniform(-0.05, 0.4) if mark == "underline" else (low[1] + high[1]) / 2
    start = np.array([low[0] - rng.uniform(-0.1, 0.5), level + rng.normal(0, 0.08)])
    end = np.array([high[0] + rng.uniform(-0.1, 0.7), level + rng.normal(0, 0.08)])
    along = np.linspace(0, 1, 16)[:, None]
    sag = np.sin(along * np.pi * rng.uniform(1, 3)) * np.array([0, rng.normal(0, 0.06)])
    return [Stroke(0, start + along * (end - start) + sag, label="shape")]


def _arrow_and_more(sets: Sets, low: Floats, high: Floats, rng: Generator) -> list[Stroke]:
    arrow = _symbol(sets, ("arrow",), rng)
    shaft = arrow[0].points
    arrow = transformed(arrow, turned(-np.arctan2(*(shaft[-1] - shaft[0])[::-1]) + rng.normal(0, 0.15)))
    corner = np.array([high[0] + rng.uniform(0.4, 1), (low[1] + high[1]) / 2 - 0.3])
    arrow = _stretched(arrow, corner, corner + np.array([log_uniform(rng, 1.3, 4), rng.uniform(0.5, 0.9)]))
    after = np.array([extent(arrow)[1][0] + rng.uniform(0.4, 1), low[1]])
    return arrow + transformed(writing(sets, rng, _LINES, _MOST_LINE_STROKES // 2), np.eye(2), after)


def _outline(sets: Sets, rng: Generator) -> list[Stroke]:
    return _symbol(sets, ("rectangle", "ellipse"), rng)


def _symbol(sets: Sets, kinds: tuple[str, ...], rng: Generator) -> list[Stroke]:
    while True:
        pages = sets[rng.choice([name for name in ("shapes", "flowcharts", "notes") if name in sets])]
        page = any_page(pages, rng)
        symbols = [symbol for symbol in page.symbols if symbol.get("kind") in kinds]
        if symbols:
            ids = symbols[rng.integers(len(symbols))]["strokes"]
            return [stroke for stroke in page.strokes if stroke.id in ids]


def _stretched(strokes: list[Stroke], low: Floats, high: Floats) -> list[Stroke]:
    old_low, old_high = extent(strokes)
    scale = (high - low) / np.maximum(old_high - old_low, 1e-9)
    return [Stroke(0, (stroke.points - old_low) * scale + low, label="shape") for stroke in strokes]
