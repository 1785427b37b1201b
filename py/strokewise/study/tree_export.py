"""scikit-learn's boosted trees, as the arrays that `strokewise.divide.trees.Trees` reads."""

from typing import Any

import numpy as np

from strokewise.ink import Json


def export_trees(classifier: Any) -> Json:
    """`classifier` is a fitted HistGradientBoostingClassifier with no categorical features."""
    roots: list[int] = []
    nodes: list[Any] = []
    left: list[int] = []
    # scikit-learn has no public way to reach these trees; a test compares our answers with its own.
    for tree in (tree.nodes for iteration in classifier._predictors for tree in iteration):
        roots.append(len(nodes))
        nodes.append(tree[0])
        # Breadth first, which puts each pair of children side by side.
        while len(left) < len(nodes):
            node = nodes[len(left)]
            left.append(len(left) if node["is_leaf"] else len(nodes))
            if not node["is_leaf"]:
                nodes += [tree[node["left"]], tree[node["right"]]]
    table = np.array(nodes)
    leaves = table["is_leaf"].astype(bool)
    # A split on missing values alone has an infinite threshold, which they must still exceed.
    thresholds = np.minimum(table["num_threshold"], np.finfo(np.float64).max)
    return {
        "baseline": classifier._baseline_prediction.ravel().tolist(),
        "depth": int(table["depth"].max()),
        "roots": np.array(roots, np.int32),
        "left": np.array(left, np.int32),
        "feature": table["feature_idx"].astype(np.int16),
        "threshold": thresholds,
        "missing_left": table["missing_go_to_left"].astype(bool),
        "value": np.where(leaves, table["value"], 0).astype(np.float32),
    }
