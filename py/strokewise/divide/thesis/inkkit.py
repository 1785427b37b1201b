"""InkKit's divider (2.2.1): Rubine's classifier, then a second phase that looks at close strokes.

The thesis names the second phase's three features (16 to 18 of table 12) but gives no formulas,
so those here are inferred. A second linear classifier, trained like the first, weighs them.
"""

import numpy as np

from strokewise.divide.base import Divider, Follower
from strokewise.divide.thesis.linear import LinearClassifier
from strokewise.features.thesis import NUMERIC, RUBINE, measure
from strokewise.features.thesis.following import FollowedFeatures
from strokewise.ink import Floats, Json, Page, Steps
from strokewise.ink.overlaps import overlapping_pairs, stroke_boxes

NEIGHBOUR_GAP_MM = 3.0
"""Boxes this near are neighbours: it spans the gap between letters, but seldom that between lines."""
SCORE_LIMIT = 6.0
"""Log-odds grow with a stroke's size. Unbounded, one large box would outvote a whole word."""
SECOND_PHASE = (
    "Own score",
    "Score of surrounding strokes",
    "Baseline similarity",
    "Distance between strokes",
)


class InkKitDivider(Divider):
    def __init__(self, first: LinearClassifier, second: LinearClassifier | None = None) -> None:
        self.first, self.second = first, second

    def divide(self, page: Page) -> Floats:
        return self._p_text(page, measure(page, RUBINE))

    def at_pen_up(self, page: Page) -> Floats:
        return self._p_text(page, measure(page, RUBINE), live=True)

    def follow(self) -> Follower:
        features = FollowedFeatures(RUBINE)

        def follower(page: Page) -> Steps[Floats]:
            return self._p_text(page, (yield from features.update(page)))

        return follower

    def explain(self, page: Page, index: int) -> Json:
        if self.second:
            names, deciding = list(SECOND_PHASE), self.second
            values = surroundings(page, log_odds(self.first, measure(page, RUBINE)))[index]
        else:
            names, deciding = [NUMERIC[name].title for name in RUBINE], self.first
            values = measure(page, RUBINE, groups=[[index]])[0]
        pulls = (values - deciding.centre) * (deciding.weights[1] - deciding.weights[0])
        weights = [
            {"name": names[column], "value": float(values[column]), "weight": float(pulls[column])}
            for column in np.argsort(-np.abs(pulls), kind="stable")
        ]
        return {"kind": "weights", "weights": weights}

    def _p_text(self, page: Page, features: Floats, live: bool = False) -> Floats:
        scores = log_odds(self.first, features)
        if self.second:
            scores = log_odds(self.second, surroundings(page, scores, live))
        p_text: Floats = (1 + np.tanh(scores / 2)) / 2
        return p_text


def log_odds(classifier: LinearClassifier, features: Floats) -> Floats:
    """Toward text, for a classifier whose classes are shape and text."""
    scores = classifier.scores(features)
    return scores[:, 1] - scores[:, 0]


def surroundings(page: Page, first_scores: Floats, live: bool = False) -> Floats:
    """The `SECOND_PHASE` features of each stroke. With `live`, only earlier strokes are its neighbours."""
    count = len(page.strokes)
    scores = first_scores.clip(-SCORE_LIMIT, SCORE_LIMIT)
    boxes = stroke_boxes(page.strokes) / page.units_per_mm
    left, top, right, bottom = boxes.T
    zooms = np.array([stroke.zoom for stroke in page.strokes])
    sums = np.zeros((4, count))
    nearest = np.full(count, NEIGHBOUR_GAP_MM)
    for earlier, later in overlapping_pairs(boxes + np.outer(NEIGHBOUR_GAP_MM / 2 / zooms, [-1, -1, 1, 1])):
        for own, other in [(later, earlier)] if live else [(later, earlier), (earlier, later)]:
            terms = (None, scores[other], bottom[other] - bottom[own], bottom[other] - top[other])
            sums += [np.bincount(own, term, count) for term in terms]
            np.minimum.at(
                nearest, own, np.maximum(left[other] - right[own], left[own] - right[other]) * zooms[own]
            )

    neighbours, score_sum, drop_sum, height_sum = sums
    # How far the stroke's bottom is from the mean bottom, in mean heights, of itself and its neighbours.
    offset = np.abs(drop_sum) / np.maximum(height_sum + bottom - top, 1e-9)
    on_baseline = np.where(neighbours > 0, np.maximum(1 - offset, 0), 0)
    return np.column_stack((scores, score_sum / np.maximum(neighbours, 1), on_baseline, nearest.clip(min=0)))
