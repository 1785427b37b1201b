"""Ink whose measures are known exactly. One unit is one HIMETRIC."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from strokewise.features.thesis import NUMERIC, measure
from strokewise.ink import Floats, Page, Stroke
from strokewise.study.sketches import SKETCHES, draw

RECTANGLE = [(0, 0), (4000, 0), (4000, 3000), (0, 3000), (0, 0)]


def stroke(points: ArrayLike, t: ArrayLike | None = None, pressure: ArrayLike | None = None) -> Stroke:
    channels = (None if each is None else np.array(each, float) for each in (t, pressure))
    return Stroke(0, np.array(points, float), *channels)


def page_of(*strokes: Stroke | Sequence[tuple[float, float]] | Floats) -> Page:
    made = [each if isinstance(each, Stroke) else stroke(each) for each in strokes]
    for position, each in enumerate(made):
        each.id = position
    return Page(made, units_per_mm=100)


def features(page: Page) -> list[dict[str, float]]:
    return [dict(zip(NUMERIC, row, strict=True)) for row in measure(page, list(NUMERIC)).tolist()]


def features_of(figure: Stroke | Sequence[tuple[float, float]] | Floats) -> dict[str, float]:
    return features(page_of(figure))[0]


def polygon(sides: int, radius: float, turns: int = 1) -> Floats:
    """Anticlockwise on the screen, ending exactly where it began."""
    angles = 2 * np.pi * (np.arange(sides * turns + 1) % sides) / sides
    return radius * np.column_stack((np.cos(angles), -np.sin(angles)))


def study(writers: int, seed: int = 0) -> list[Page]:
    """The thesis's first five diagrams from each writer, generated and labelled."""
    rng = np.random.default_rng(seed)
    pages = []
    for writer in range(writers):
        for name in list(SKETCHES)[:5]:
            pages.append(draw(name, rng))
            pages[-1].meta["writer"] = f"writer {seed}.{writer}"
    return pages
