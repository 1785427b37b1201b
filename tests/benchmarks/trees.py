"""Our tree evaluator against scikit-learn's, on trees of the shipped shape fitted to random rows."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from strokewise.divide.default_model import TREE_FEATURES
from strokewise.divide.trees import Trees
from strokewise.study.divider.boosted import fit_trees
from strokewise.study.tree_export import export_trees
from tests.benchmarks.rig import Figure, Rig, milliseconds

LIVE_ROWS = 60
"""About as many strokes as one new stroke can affect."""


def trees(_: Rig) -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(5000, len(TREE_FEATURES)))
    is_text = np.sin(rows).sum(axis=1) + rng.normal(size=len(rows)) > 0
    rows[rng.random(rows.shape) < 0.02] = np.nan
    theirs = fit_trees(rows, is_text, 0)
    ours = Trees(export_trees(theirs), len(TREE_FEATURES))
    np.testing.assert_allclose(ours.probabilities(rows), theirs.predict_proba(rows)[:, 1], atol=1e-5)
    for count in (1, LIVE_ROWS, len(rows)):
        our_time, their_time = (
            milliseconds(partial(predict, rows[:count]), 31)
            for predict in (ours.probabilities, theirs.predict_proba)
        )
        baseline = Figure("scikit-learn's predict_proba", their_time, "ms")
        yield Figure(
            f"API: rows at once: {count:,}",
            our_time,
            "ms",
            baseline,
            most_ratio=0.5 if count <= LIVE_ROWS else None,
        )
