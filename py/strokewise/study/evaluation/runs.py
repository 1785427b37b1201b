"""Run dividers over sets of labelled pages, and keep each page's answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray

from strokewise.divide import divide
from strokewise.divide.base import Divider
from strokewise.ink import InkError, Page
from strokewise.study.evaluation.tally import Tally, tally, total
from strokewise.study.parallel import map_in_order

FIRST_STROKES = 5

Answers = NDArray[np.bool_]
"""For each stroke of a page, whether it was called text."""


@dataclass(frozen=True)
class Outcome:
    """One page's answers: on the finished page and, if asked for, at each pen-up."""

    page: Page
    finished: Answers
    live: Answers | None

    @property
    def tally(self) -> Tally:
        return tally(self.page, self.finished)


@dataclass
class Run:
    """One divider with one grouping on one set."""

    set_name: str
    divider: str
    grouping: str
    outcomes: list[Outcome] = field(default_factory=list)
    refusal: str | None = None
    """Why the divider could not be used on this set. There are then no outcomes."""

    @property
    def tally(self) -> Tally:
        return total(outcome.tally for outcome in self.outcomes)

    def live_tally(self, first: int | None = None) -> Tally:
        """The answers at pen-up, over each page's `first` strokes or over all."""
        return total(tally(each.page, each.live[:first]) for each in self.outcomes if each.live is not None)


def run_divider(
    set_name: str,
    name: str,
    parts: Iterable[tuple[Divider, Sequence[Page]]],
    groupings: Sequence[str],
    live: bool,
) -> list[Run]:
    """A run for each grouping. Cross-validation gives several `parts`, each with its own divider."""
    runs = [Run(set_name, name, grouping) for grouping in groupings]
    for divider, pages in parts:
        answer: Callable[[Page], list[tuple[Answers, Answers | None]]] = partial(
            _answer, divider, groupings, live
        )
        try:
            for page, answers in zip(pages, map_in_order(answer, pages), strict=True):
                for run, (finished, at_pen_up) in zip(runs, answers, strict=True):
                    run.outcomes.append(Outcome(page, finished, at_pen_up))
        except InkError as error:
            return [Run(set_name, name, grouping, refusal=str(error)) for grouping in groupings]
    return runs


def _answer(
    divider: Divider, groupings: Sequence[str], live: bool, page: Page
) -> list[tuple[Answers, Answers | None]]:
    def called_text(grouping: str, at_pen_up: bool) -> Answers:
        strokes = divide(page, divider, grouping, at_pen_up).strokes
        return np.array([stroke.predicted == "text" for stroke in strokes], dtype=bool)

    return [(called_text(each, False), called_text(each, True) if live else None) for each in groupings]
