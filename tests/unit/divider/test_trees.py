import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from strokewise.divide.trees import Trees
from strokewise.ink import InkError
from strokewise.ink.models import dump_model, parse_model
from strokewise.study.tree_export import export_trees


def examples(count, seed):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(count, 5))
    missing = rng.random(rows.shape) < [0.2, 0.2, 0.3, 0, 0]
    score = rows[:, 0] * rows[:, 1] + rows[:, 3] + 2 * missing[:, 2] + rng.normal(0, 0.3, count)
    return np.where(missing, np.nan, rows), score


def stored(classifier):
    return parse_model(dump_model(export_trees(classifier)), "trees")


@pytest.fixture(scope="module")
def classifier():
    rows, score = examples(2000, 0)
    return HistGradientBoostingClassifier(max_iter=40, random_state=0).fit(rows, score > 0.5)


def test_the_export_gives_scikit_learns_probabilities_missing_values_included(classifier):
    rows, _ = examples(3000, 1)
    rows[::7, 3] = np.nan  # never missing in training
    rows[0] = np.nan
    ours = Trees(stored(classifier), 5).probabilities(rows)
    assert ours == pytest.approx(classifier.predict_proba(rows)[:, 1], abs=1e-6)


def test_a_value_on_a_threshold_goes_the_same_way_as_in_scikit_learn(classifier):
    arrays = stored(classifier)
    thresholds = arrays["threshold"][abs(arrays["threshold"]) < 10]
    rows = np.repeat(thresholds[:, None], 5, axis=1)
    assert Trees(arrays, 5).probabilities(rows) == pytest.approx(
        classifier.predict_proba(rows)[:, 1], abs=1e-6
    )


def test_many_classes_give_scikit_learns_scores():
    rows, score = examples(900, 2)
    classifier = HistGradientBoostingClassifier(max_iter=10).fit(rows, np.digitize(score, [-0.5, 1]))
    assert Trees(stored(classifier), 5).scores(rows) == pytest.approx(
        classifier.decision_function(rows), abs=1e-5
    )


def test_no_rows_give_no_answers(classifier):
    assert Trees(stored(classifier), 5).probabilities(np.empty((0, 5))).shape == (0,)


@pytest.mark.parametrize(
    ("key", "value"), [("left", 10**6), ("feature", 5), ("roots", -1), ("value", np.nan)]
)
def test_damaged_trees_are_refused(classifier, key, value):
    arrays = stored(classifier)
    arrays[key] = np.append(value, arrays[key][1:])
    with pytest.raises(InkError, match="damaged"):
        Trees(arrays, 5)
