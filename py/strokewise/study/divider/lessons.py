"""What the default divider learns from: batches of varied, cut-off and composed pages, measured."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from strokewise.features.form import measure_form
from strokewise.features.neighbours import find_neighbours
from strokewise.features.relations import measure_relations
from strokewise.features.traces import trace
from strokewise.ink import Page, Stroke
from strokewise.study.divider import compose
from strokewise.study.divider.compose import Sets
from strokewise.study.divider.marked_writing import marked_writing
from strokewise.study.divider.vary import (
    any_way_up,
    extent,
    log_uniform,
    slanted,
    transformed,
    with_another_pen,
    with_other_habits,
)

BATCH = 2048
REPLAYS = 6
MOST_STROKES = 160
"""Longer pages are cut, so that a batch holds many hands."""
MOST_OPENING_STROKES = 6
LIVE_SHARE = 0.3
"""The share of pages on which each stroke sees only what had been drawn at about its own pen-up."""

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
LABELLED_DRAWINGS_SHARE = 14
MARKED_WRITING_SHARE = 7
SKETCHES_SHARE = 5
"""Each share is of the strokes in a batch. Every mixed set has its own share of openings."""

TEXT_MM, DRAWING_MM, ANY_MM = (3, 16), (6, 90), (4, 170)
"""Sizes for ink that has none of its own: as people write, as they draw, and up to a whole screen."""
ANY_SIZE_SHARE = 0.5

_PAGE_SPACING_MM = 1e6
"""Beyond any stroke's reach, so that the pages of a batch can be measured as one."""
_ROWS_AT_ONCE = 64
_MOST_KEPT = 300


class Batch(NamedTuple):
    form: NDArray[np.float16]
    trajectory: NDArray[np.float16]
    relations: NDArray[np.float16]
    neighbours: NDArray[np.int16]
    is_text: NDArray[np.bool_]
    weight: NDArray[np.float32]
    recipe: NDArray[np.int8]


@dataclass(frozen=True)
class Recipe:
    name: str
    share: float
    make: Callable[[Generator], list[Stroke]]
    """Gives strokes in millimetres."""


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
        recipes.append(Recipe(name, share, partial(_excerpt, pages)))
        recipes.append(Recipe(f"{name} openings", OPENINGS_SHARE, partial(_opening, pages)))
    if sets.keys() >= ONE_CLASS_SHARES.keys():
        recipes.append(Recipe("labelled drawings", LABELLED_DRAWINGS_SHARE, partial(_labelled_drawing, sets)))
        recipes.append(Recipe("marked writing", MARKED_WRITING_SHARE, partial(_marked_writing, sets)))
        recipes.append(Recipe("sketches", SKETCHES_SHARE, partial(_sketch, sets)))
    return recipes


def batches(recipes: Sequence[Recipe], rng: Generator) -> Iterator[Batch]:
    shares = np.array([recipe.share for recipe in recipes])
    made = np.zeros(len(recipes))
    while True:
        strokes: list[Stroke] = []
        last: list[int] = []
        chosen: list[int] = []
        while len(strokes) < BATCH:
            choice = int((made / shares).argmin())
            page = with_other_habits(recipes[choice].make(rng), rng)
            page = with_another_pen(page[: BATCH - len(strokes)], rng)
            made[choice] += len(page)
            last += (len(strokes) + _last_seen(len(page), rng)).tolist()
            strokes += transformed(page, slanted(rng), len(strokes) * _PAGE_SPACING_MM)
            chosen += [choice] * len(page)
        yield measured(strokes, np.array(last), np.array(chosen))


def replayed(lessons: Iterator[Batch], steps: int, rng: Generator) -> Iterator[Batch]:
    """One batch a step. Making a batch costs more than learning from it, so each is used several times."""
    pool = list(islice(lessons, min(steps // (2 * REPLAYS) + 1, _MOST_KEPT)))
    while True:
        for index in rng.permutation(len(pool)):
            yield pool[index]
            if rng.random() < 1 / REPLAYS:
                pool[index] = next(lessons)


def measured(strokes: Sequence[Stroke], last: NDArray[Any], recipe: NDArray[Any]) -> Batch:
    paths, traces = trace(strokes, units_per_mm=1)
    parts = []
    for rows in np.array_split(np.arange(len(strokes)), -(-len(strokes) // _ROWS_AT_ONCE)):
        neighbours, _ = find_neighbours(traces, rows, last[rows])
        relations = measure_relations(traces, rows, neighbours)
        parts.append((*measure_form(paths[rows], traces[rows]), relations, neighbours))
    form, trajectory, relations, neighbours = map(np.concatenate, zip(*parts, strict=True))
    return Batch(
        form.astype(np.float16),
        trajectory.astype(np.float16),
        relations.astype(np.float16),
        neighbours.astype(np.int16),
        np.array([stroke.label == "text" for stroke in strokes]),
        np.array([stroke.label is not None for stroke in strokes], np.float32),
        recipe.astype(np.int8),
    )


def _last_seen(count: int, rng: Generator) -> NDArray[np.intp]:
    """For each stroke, the last position that it may see."""
    if rng.random() >= LIVE_SHARE:
        return np.full(count, count - 1)
    pauses = rng.random(count) < rng.choice((1, 0.5))
    pauses[-1] = True
    stops = pauses.nonzero()[0]
    return stops[np.searchsorted(stops, np.arange(count))]


def _in_millimetres(page: Page, strokes: Sequence[Stroke], rng: Generator) -> list[Stroke]:
    """From half size to the size at which people write with a finger or a mouse."""
    return transformed(strokes, np.eye(2) * np.exp(rng.normal(0.2, 0.5)) / page.units_per_mm)


def _excerpt(pages: Sequence[Page], rng: Generator) -> list[Stroke]:
    page = pages[rng.integers(len(pages))]
    spare = len(page.strokes) - MOST_STROKES
    # Starts beyond either end are pulled in, so that a page's ends are seen about as often as its middle.
    start = np.clip(rng.integers(-MOST_STROKES // 2, spare + MOST_STROKES // 2), 0, spare) if spare > 0 else 0
    return _in_millimetres(page, page.strokes[start : start + MOST_STROKES], rng)


def _opening(pages: Sequence[Page], rng: Generator) -> list[Stroke]:
    """The first few strokes of a page, or those that follow the longest of some moves of the pen."""
    page = pages[rng.integers(len(pages))]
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
