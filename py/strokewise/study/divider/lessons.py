"""Batches for the default divider to learn from: pages from its recipes, varied and measured."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from strokewise.features.form import measure_form
from strokewise.features.neighbours import find_neighbours
from strokewise.features.relations import measure_relations
from strokewise.features.traces import trace
from strokewise.ink import Floats, Ints, Stroke
from strokewise.study.divider.recipes import Recipe
from strokewise.study.divider.vary import slanted, transformed, with_another_pen, with_other_habits

BATCH = 2048
REPLAYS = 8
LIVE_SHARE = 0.3
"""The share of pages on which each stroke sees only what had been drawn at about its own pen-up."""

_PAGE_SPACING_MM = 1e6
"""Beyond any stroke's reach, so that the pages of a batch can be measured as one."""
_ROWS_AT_ONCE = 64
_MOST_KEPT = 500


class Batch(NamedTuple):
    form: NDArray[np.float16]
    trajectory: NDArray[np.float16]
    relations: NDArray[np.float16]
    neighbours: NDArray[np.int16]
    is_text: NDArray[np.bool_]
    weight: NDArray[np.float32]


def batches(recipes: Sequence[Recipe], rng: Generator) -> Iterator[Batch]:
    shares = np.array([recipe.share for recipe in recipes])
    made = np.zeros(len(recipes))
    while True:
        strokes: list[Stroke] = []
        last: list[int] = []
        weights: list[float] = []
        while len(strokes) < BATCH:
            choice = int((made / shares).argmin())
            page = with_other_habits(recipes[choice].make(rng), rng)
            page = with_another_pen(page[: BATCH - len(strokes)], rng)
            made[choice] += len(page)
            last += (len(strokes) + _last_seen(len(page), rng)).tolist()
            strokes += transformed(page, slanted(rng), len(strokes) * _PAGE_SPACING_MM)
            weights += [
                recipes[choice].class_weights.get(each.label, 1) if each.label else 0 for each in page
            ]
        yield measured(strokes, np.array(last), np.array(weights))


def replayed(lessons: Iterator[Batch], steps: int, rng: Generator) -> Iterator[Batch]:
    """One batch a step. Making a batch costs more than learning from it, so each is used several times."""
    pool = list(islice(lessons, min(steps // (2 * REPLAYS) + 1, _MOST_KEPT)))
    while True:
        for index in rng.permutation(len(pool)):
            yield pool[index]
            if rng.random() < 1 / REPLAYS:
                pool[index] = next(lessons)


def measured(strokes: Sequence[Stroke], last: Ints, weights: Floats) -> Batch:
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
        weights.astype(np.float32),
    )


def _last_seen(count: int, rng: Generator) -> Ints:
    """For each stroke, the last position that it may see."""
    if rng.random() >= LIVE_SHARE:
        return np.full(count, count - 1)
    pauses = rng.random(count) < rng.choice((1, 0.5))
    pauses[-1] = True
    stops: Ints = pauses.nonzero()[0]
    return stops[np.searchsorted(stops, np.arange(count))]
