"""How much a divider's error varies from one writer to the next, and so how far to trust it."""

import numpy as np

from strokewise.study.evaluation.runs import Run
from strokewise.study.evaluation.tally import Tally, total
from strokewise.study.folds import independent_units

RESAMPLES = 2000
COVERAGE = 95

Interval = tuple[float, float]


def by_writer(run: Run) -> list[Tally]:
    """A tally for each writer, or for each page where writers are unknown."""
    units = independent_units([outcome.page for outcome in run.outcomes])
    tallies: list[list[Tally]] = [[] for _ in range(units.size)]
    for unit, outcome in zip(units.numbers, run.outcomes, strict=True):
        tallies[unit].append(outcome.tally)
    return list(map(total, tallies))


def intervals(run: Run) -> dict[str, Interval]:
    """Percentile bootstrap intervals of the text, shape and total error, drawing whole writers.

    An error that rests on fewer than two writers gets none. The seed is fixed, so reports repeat.
    """
    counts = np.array(by_writer(run))
    rng = np.random.default_rng(0)
    drawn = np.array(
        [counts[rng.integers(len(counts), size=len(counts))].sum(axis=0) for _ in range(RESAMPLES)]
    )
    found = {}
    for name, classes in {"text": [0], "shape": [2], "total": [0, 2]}.items():
        # In a tally, each class's count of strokes is followed by its count of mistakes.
        strokes, wrong = drawn[:, classes].sum(axis=1), drawn[:, np.add(classes, 1)].sum(axis=1)
        if np.count_nonzero(counts[:, classes].sum(axis=1)) > 1:
            errors = wrong[strokes > 0] / strokes[strokes > 0]
            low, high = np.percentile(errors, [50 - COVERAGE / 2, 50 + COVERAGE / 2]).tolist()
            found[name] = low, high
    return found
