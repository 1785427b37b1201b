"""Dividers run over sets of labelled pages, with each page's answers kept."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from strokewise.divide import Divider, divide, divider_from_model
from strokewise.ink import InkError, Json, Page
from strokewise.study.evaluation.tally import Tally, tally, total
from strokewise.study.folds import independent_units
from strokewise.study.parallel import map_in_order

FIRST_STROKES = 5
STROKES_A_TASK = 2000
"""The divider is sent to a worker with each task, so a task must outweigh a large model."""

Answers = NDArray[np.bool_]
"""For each stroke of a page, whether it was called text."""
Part = tuple[Divider, Sequence[Page]]


class InkSet(NamedTuple):
    name: str
    pages: list[Page]


@dataclass(frozen=True)
class Outcome:
    """One page's answers: on the finished page and, if asked for, at each pen-up."""

    page: Page
    finished: Answers
    live: Answers | None

    @cached_property
    def tally(self) -> Tally:
        return tally(self.page, self.finished)


@dataclass
class Run:
    """One divider with one grouping on one set."""

    set_name: str
    divider: str
    grouping: str
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def tally(self) -> Tally:
        return total(outcome.tally for outcome in self.outcomes)

    def live_tally(self, first: int | None = None) -> Tally:
        """The answers at pen-up, over each page's `first` strokes or over all."""
        return total(tally(each.page, each.live[:first]) for each in self.outcomes if each.live is not None)


def run_divider(
    set_name: str, name: str, parts: Iterable[Part], groupings: Sequence[str], live: bool
) -> list[Run]:
    """A run for each grouping. Cross-validation gives several `parts`, each with its own divider."""
    runs = [Run(set_name, name, grouping) for grouping in groupings]
    for divider, pages in parts:
        tasks = map_in_order(partial(_answer, divider, groupings, live), _tasks(pages))
        for page, answers in zip(pages, (each for task in tasks for each in task), strict=True):
            for run, (finished, at_pen_up) in zip(runs, answers, strict=True):
                run.outcomes.append(Outcome(page, finished, at_pen_up))
    return runs


def held_out_parts(
    pages: list[Page], train: Callable[[list[Page]], Json], folds: int, seed: int
) -> Iterator[Part]:
    """Each fold's pages, with a divider trained on all the other folds."""
    if len(pages) < 2:
        raise InkError("cross-validation needs at least two labelled pages")
    fold_of = independent_units(pages).deal(folds, seed)
    for fold in np.unique(fold_of):
        model = train([pages[place] for place in np.flatnonzero(fold_of != fold)])
        yield divider_from_model(model), [pages[place] for place in np.flatnonzero(fold_of == fold)]


def _tasks(pages: Sequence[Page]) -> Iterable[list[Page]]:
    tasks: dict[int, list[Page]] = {}
    for page, strokes_so_far in zip(pages, np.cumsum([len(page.strokes) for page in pages]), strict=True):
        tasks.setdefault(strokes_so_far // STROKES_A_TASK, []).append(page)
    return tasks.values()


def _answer(
    divider: Divider, groupings: Sequence[str], live: bool, pages: list[Page]
) -> list[list[tuple[Answers, Answers | None]]]:
    def called_text(page: Page, grouping: str, at_pen_up: bool = False) -> Answers:
        strokes = divide(page, divider, grouping, at_pen_up).strokes
        return np.array([stroke.predicted == "text" for stroke in strokes], dtype=bool)

    # Strokes are grouped on a finished page, so only single strokes have an answer at pen-up.
    return [
        [
            (called_text(page, each), called_text(page, each, True) if live and each == "single" else None)
            for each in groupings
        ]
        for page in pages
    ]
