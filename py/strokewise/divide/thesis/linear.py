"""Rubine's linear classifier (1991), for any features and any number of classes.

Each class is taken to be a Gaussian, and all share one covariance. With class means m and that
covariance C, the score of features f is  w . f - w . m / 2,  where w = inverse(C) m.
As in Rubine's paper, classes are equally likely however many examples each has.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from strokewise.ink import Floats, InkError, Json

LARGEST_WEIGHT = 1e100
"""Far above any trained weight, and low enough that no score overflows."""


@dataclass(frozen=True)
class LinearClassifier:
    classes: list[str]
    centre: Floats
    """The mean of the class means. Features are measured from it, so that each one's pull has a meaning."""
    weights: Floats
    """Shape (classes, features)."""
    biases: Floats

    @classmethod
    def fit(cls, features: Floats, labels: Sequence[str]) -> "LinearClassifier":
        """From a row of finite features for each example. Classes come out in sorted order."""
        classes, members = np.unique(labels, return_inverse=True)
        means = np.array([features[members == each].mean(axis=0) for each in range(len(classes))])
        scatter = features - means[members]
        covariance = scatter.T @ scatter / max(len(features) - len(classes), 1)
        # Inverting correlations lets the pseudo-inverse drop redundant features, whatever their units.
        spread = np.sqrt(np.diag(covariance))
        scales = np.outer(*[np.where(spread > 1e-9, spread, 1)] * 2)
        centre = means.mean(axis=0)
        weights = (means - centre) @ (
            np.linalg.pinv(covariance / scales, rcond=1e-10, hermitian=True) / scales
        )
        return cls(classes.tolist(), centre, weights, -((means - centre) * weights).sum(axis=1) / 2)

    def scores(self, features: Floats) -> Floats:
        """Shape (examples, classes). The highest wins, and differences are log-odds."""
        return (features - self.centre) @ self.weights.T + self.biases

    def predict(self, features: Floats) -> list[str]:
        return [self.classes[best] for best in self.scores(features).argmax(axis=1)]

    def to_json(self) -> Json:
        arrays = {"centre": self.centre, "weights": self.weights, "biases": self.biases}
        return {"classes": self.classes, **{key: array.tolist() for key, array in arrays.items()}}

    @classmethod
    def from_json(cls, model: Json, feature_count: int) -> "LinearClassifier":
        classes = model.get("classes")
        if not isinstance(classes, list) or not all(isinstance(name, str) for name in classes):
            raise InkError('"classes" must be a list of names')
        return cls(
            classes,
            _numbers(model, "centre", (feature_count,)),
            _numbers(model, "weights", (len(classes), feature_count)),
            _numbers(model, "biases", (len(classes),)),
        )


def _numbers(model: Json, key: str, shape: tuple[int, ...]) -> Floats:
    problem = InkError(f'"{key}" must hold {" by ".join(map(str, shape))} finite numbers')
    try:
        numbers = np.array(model.get(key), dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise problem from error
    if numbers.shape != shape or not (np.abs(numbers) < LARGEST_WEIGHT).all():
        raise problem
    return numbers
