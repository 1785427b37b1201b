from argparse import Namespace

import numpy as np
from numpy.testing import assert_allclose
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from strokewise.divide import divider_from_model, load_divider
from strokewise.divide.thesis.inkkit import surroundings
from strokewise.divide.thesis.linear import LinearClassifier
from strokewise.study.evaluation.tally import tally, total
from strokewise.study.thesis import rubine
from tests.unit.thesis.figures import page_of, study


def clusters():
    rng = np.random.default_rng(0)
    members = np.repeat([0, 1, 2], [200, 60, 20])
    features = (rng.normal(size=(len(members), 4)) + rng.normal(size=(3, 4))[members]) @ rng.normal(
        size=(4, 4)
    )
    return features, np.array(["box", "line", "ring"])[members]


def test_rubines_classifier_is_a_linear_discriminant_with_equal_priors():
    features, labels = clusters()
    oracle = LinearDiscriminantAnalysis(priors=[1 / 3] * 3).fit(features, labels)
    assert LinearClassifier.fit(features, labels).predict(features) == oracle.predict(features).tolist()


def test_units_and_constant_or_repeated_features_change_no_score():
    features, labels = clusters()
    awkward = np.column_stack((features * [1e6, 1, 1e-4, 1], features[:, 1], np.full(len(labels), 7)))
    expected = LinearClassifier.fit(features, labels).scores(features)
    assert_allclose(LinearClassifier.fit(awkward, labels).scores(awkward), expected, atol=1e-6)


def test_the_second_phase_sees_the_scores_baseline_and_distance_of_close_strokes():
    letter, next_letter = [(0, 0), (200, 400)], [(300, 0), (500, 400)]
    sunk, neighbour_of_sunk = [(9000, 200), (9200, 600)], [(9100, 0), (9300, 400)]
    page = page_of(letter, next_letter, sunk, neighbour_of_sunk, [(5000, 0), (5200, 400)])
    found = surroundings(page, np.array([1.0, 2, 3, -50, 5]))
    assert_allclose(found, [[1, 2, 1, 1], [2, 1, 1, 1], [3, -6, 0.75, 0], [-6, 3, 0.75, 0], [5, 0, 0, 3]])


def test_a_trained_model_divides_the_ink_of_other_writers():
    for neighbours in (False, True):
        divider = divider_from_model(rubine.train(study(6), Namespace(neighbours=neighbours)))
        assert (divider.second is not None) == neighbours
        counts = total(tally(page, divider.divide(page) >= 0.5) for page in study(3, seed=1))
        assert counts.balanced_error < 0.3


def test_the_weights_of_an_explanation_add_up_to_the_strokes_log_odds():
    page = study(1)[1]
    for name, count in (("inkkit", 13), ("inkkit-2", 4)):
        weights = [each["weight"] for each in load_divider(name).explain(page, 2)["weights"]]
        assert len(weights) == count
        assert weights == sorted(weights, key=abs, reverse=True)
        assert 1 / (1 + np.exp(-sum(weights))) == approx(load_divider(name).divide(page)[2])
