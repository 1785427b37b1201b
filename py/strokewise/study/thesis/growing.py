"""Growing a classification tree as rpart does (5.2).

scikit-learn finds each Gini split. It is asked one node at a time because it has no surrogates:
a feature must be judged on the strokes that have it, and the others sent on by our surrogates
before the next split is sought.
"""

import numpy as np

from strokewise.divide.thesis.tree import Node, Sign, Split, Tree
from strokewise.divide.thesis.tree_file import MAX_DEPTH, MAX_SURROGATES
from strokewise.features.thesis.batch import Flags
from strokewise.ink import Floats, Ints
from strokewise.study.thesis.dataset import Dataset

# rpart's defaults, which the thesis used.
FEWEST_TO_SPLIT = 20
FEWEST_IN_LEAF = 7
FEWEST_BY_SURROGATE = 2

_FLOAT32_LIMIT = 1e30
"""scikit-learn works in single precision, and refuses values that would overflow it."""


def grow(data: Dataset, rows: Ints, least_gain: float = 0, number: int = 1) -> Tree:
    """A node with no more than `least_gain` wrong strokes stays a leaf, as pruning would leave it."""
    text = int(data.is_text[rows].sum())
    node = Node(len(rows) - text, text)
    if len(rows) < FEWEST_TO_SPLIT or node.wrong <= least_gain or number.bit_length() > MAX_DEPTH:
        return {number: node}
    split = best_split(data, rows)
    if split is None:
        return {number: node}

    known = rows[~np.isnan(data.columns[split.feature][rows])]
    passed = split.passes(data.columns[split.feature][known])
    splits = (split, *surrogates(data, split.feature, known, passed))
    node = node._replace(splits=splits, passes_if_missing=bool(passed.mean() > 0.5))
    passed = node.passes(data.columns, rows)
    yes, no = (
        grow(data, rows[passed], least_gain, 2 * number),
        grow(data, rows[~passed], least_gain, 2 * number + 1),
    )
    return {number: node, **yes, **no}


def best_split(data: Dataset, rows: Ints) -> Split | None:
    """The split that most lowers the Gini impurity, worded so that yes is the side with more shape."""
    from sklearn.tree import DecisionTreeClassifier

    # Features that are missing from the same strokes can be judged together.
    alike: dict[bytes, list[str]] = {}
    for name, column in data.columns.items():
        alike.setdefault(np.isnan(column[rows]).tobytes(), []).append(name)

    best, most = None, 1e-9
    for missing, names in alike.items():
        known = rows[~np.frombuffer(missing, bool)]
        if len(known) < 2 * FEWEST_IN_LEAF:
            continue
        table = np.array([data.columns[name][known] for name in names]).clip(-_FLOAT32_LIMIT, _FLOAT32_LIMIT)
        table = table.astype(np.float32).T
        learner = DecisionTreeClassifier(max_depth=1, min_samples_leaf=FEWEST_IN_LEAF, random_state=0)
        stump = learner.fit(table, data.is_text[known], check_input=False).tree_
        impurity = stump.impurity * stump.n_node_samples
        if stump.node_count > 1 and (gain := impurity[0] - impurity[1:].sum()) > most:
            name, below = (
                names[stump.feature[0]],
                table[:, stump.feature[0]] <= np.float64(stump.threshold[0]),
            )
            values, is_text = data.columns[name][known], data.is_text[known]
            sign: Sign = "<" if is_text[below].mean() < is_text[~below].mean() else ">="
            best, most = Split(name, sign, _between(values[below].max(), values[~below].min())), gain
    return best


def surrogates(data: Dataset, feature: str, rows: Ints, passed: Flags) -> list[Split]:
    """Splits on other features that send more of `rows` the same way than following the majority does.

    The list ends at a feature that is never missing, since nothing after it could be reached.
    """
    if not data.can_be_missing(feature):
        return []
    majority = max(passed.sum(), (~passed).sum())
    imitations = (
        _imitate(name, column[rows], passed) for name, column in data.columns.items() if name != feature
    )
    ranked = sorted((each for each in imitations if each and each[0] > majority), key=lambda each: -each[0])
    chosen = []
    for _, split in ranked[:MAX_SURROGATES]:
        chosen.append(split)
        if not data.can_be_missing(split.feature):
            break
    return chosen


def _imitate(name: str, values: Floats, passed: Flags) -> tuple[int, Split] | None:
    """The split of `values` that agrees most with `passed`, and how often. A missing value disagrees."""
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    values, passed = values[order], passed[order]
    # A cut at k puts the first k values below the threshold.
    cuts = np.arange(FEWEST_BY_SURROGATE, len(values) - FEWEST_BY_SURROGATE + 1)
    cuts = cuts[values[cuts - 1] < values[cuts]]
    if not len(cuts):
        return None
    agree_below = 2 * np.cumsum(passed)[cuts - 1] - cuts + np.count_nonzero(~passed)
    agree = np.maximum(agree_below, len(values) - agree_below)
    best = agree.argmax()
    threshold = _between(values[cuts[best] - 1], values[cuts[best]])
    return int(agree[best]), Split(name, "<" if agree[best] == agree_below[best] else ">=", threshold)


def _between(low: float, high: float) -> float:
    """The midpoint to seven digits, as rpart prints it, if that still parts the two."""
    middle = float(f"{(low + high) / 2:.7g}")
    return middle if low < middle <= high else float(high)
