"""Boosted trees as parallel arrays, evaluated with NumPy alone."""

import numpy as np

from strokewise.ink import Floats, InkError, Json

MAX_DEPTH = 64
_CELLS_AT_ONCE = 1 << 15
"""Rows times trees in one pass: few enough to stay in the processor's cache."""


class Trees:
    """Walks all trees at once, one level a step.

    Node i tests `feature[i]` against `threshold[i]` and goes to `left[i]` if the value is no
    greater, else to `left[i] + 1`. A missing value goes left if `missing_left[i]`. A leaf is its
    own `left`. Trees take turns between the outputs, one for each entry of `baseline`.
    """

    def __init__(self, arrays: Json, feature_count: int) -> None:
        self._roots = np.asarray(arrays["roots"], np.intp)
        self._left = np.asarray(arrays["left"], np.intp)
        self._value = np.asarray(arrays["value"], np.float64)
        self._baseline = np.asarray(arrays["baseline"], np.float64)
        self._depth = int(arrays["depth"])
        feature = np.asarray(arrays["feature"], np.intp)
        nodes = np.arange(len(self._left))
        leaves = self._left == nodes
        in_range = (
            0 <= self._depth <= MAX_DEPTH
            and self._value.shape == feature.shape == nodes.shape
            and len(self._roots) % len(self._baseline) == 0
            and ((self._roots >= 0) & (self._roots < len(nodes))).all()
            and ((feature >= 0) & (feature < feature_count)).all()
            and (leaves | ((self._left > nodes) & (self._left < len(nodes) - 1))).all()
            and np.isfinite(self._value.sum() + self._baseline.sum())
        )
        if not in_range:
            raise InkError("its trees are damaged")
        self._threshold = np.where(leaves, np.inf, np.asarray(arrays["threshold"], np.float64))
        # Each row is laid out twice, with missing values lowest and then highest, so no step tests for them.
        self._column = np.where(np.asarray(arrays["missing_left"], bool), feature, feature + feature_count)

    def scores(self, rows: Floats) -> Floats:
        """Shape (rows, outputs): log-odds for two classes, or logits for more."""
        at_once = max(_CELLS_AT_ONCE // max(len(self._roots), 1), 1)
        parts = [self._walk(rows[start : start + at_once]) for start in range(0, len(rows), at_once)]
        return np.concatenate(parts) if parts else np.empty((0, len(self._baseline)))

    def probabilities(self, rows: Floats) -> Floats:
        """For two classes, each row's probability of the second."""
        return np.asarray((1 + np.tanh(self.scores(rows)[:, 0] / 2)) / 2)

    def _walk(self, rows: Floats) -> Floats:
        both = np.concatenate((np.fmax(rows, -np.inf), np.fmin(rows, np.inf)), axis=1)
        row_starts = np.arange(0, both.size, both.shape[1])[:, None]
        nodes = self._roots[None, :]
        for _ in range(max(self._depth, 1)):
            values = both.take(self._column.take(nodes) + row_starts)
            nodes = self._left.take(nodes) + (values > self._threshold.take(nodes))
        leaves = self._value.take(nodes).reshape(len(rows), -1, len(self._baseline))
        return np.asarray(leaves.sum(axis=1) + self._baseline)
