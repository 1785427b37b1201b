"""`strokewise train --method boosted`: trees over the default divider's network and measures."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm, trange

from strokewise.divide.default_model import FEATURES, read_network, tree_rows
from strokewise.ink import Floats, InkError, Json, Page
from strokewise.ink.models import shipped_model
from strokewise.study.divider.lessons import BATCH, Batch, batches, replayed
from strokewise.study.divider.recipes import recipes_for, sets_of
from strokewise.study.tree_export import export_trees

TREES = 60
TREE_DEPTH = 4
_TREES_A_STEP = 10
VARIATIONS = 3
"""How many times the trees see each stroke, varied afresh, within these bounds on the number of batches."""
BATCH_RANGE = (4, 200)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--network-steps",
        type=int,
        default=0,
        metavar="N",
        help="also train a new network for N steps, with PyTorch (default: use the shipped network)",
    )


def train(pages: Sequence[Page], args: Namespace) -> Json:
    labels = [stroke.label for page in pages for stroke in page.strokes]
    if not {"text", "shape"} <= set(labels):
        raise InkError("training needs strokes labelled text and strokes labelled shape")
    rng = np.random.default_rng(args.seed)
    lessons = batches(recipes_for(sets_of(pages)), rng)
    model: Json = {"method": "boosted", "features": FEATURES}
    if args.network_steps > 0:
        from strokewise.study.divider.fit_network import fit_network

        model["network"] = fit_network(
            replayed(lessons, args.network_steps, rng), args.network_steps, args.seed
        )
    else:
        shipped = shipped_model("divider")
        model |= {"network": shipped["network"], "trained_on": shipped["trained_on"]}
    count = int(np.clip(len(labels) * VARIATIONS // BATCH, *BATCH_RANGE))
    rows, is_text = _examples(
        model["network"], tqdm(islice(lessons, count), "measuring", count, disable=None)
    )
    return model | {"trees": export_trees(fit_trees(rows, is_text, args.seed))}


def fit_trees(rows: Floats, is_text: NDArray[np.bool_], seed: int) -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier

    classifier = HistGradientBoostingClassifier(
        learning_rate=0.15,
        max_depth=TREE_DEPTH,
        l2_regularization=10,
        early_stopping=False,
        warm_start=True,
        random_state=seed,
    )
    # scikit-learn reports no progress, so the trees are grown a few at a time.
    for count in trange(_TREES_A_STEP, TREES + 1, _TREES_A_STEP, desc="trees", disable=None):
        classifier.set_params(max_iter=count).fit(rows, is_text)
    return classifier


def _examples(weights: Json, lessons: Iterable[Batch]) -> tuple[Floats, NDArray[np.bool_]]:
    network = read_network(weights)
    rows, is_text = [], []
    for batch in lessons:
        form, trajectory, relations = (part.astype(np.float64) for part in batch[:3])
        state = network.states(form, trajectory, relations, batch.neighbours)[-1]
        rows.append(tree_rows(network, form, state)[batch.weight > 0])
        is_text.append(batch.is_text[batch.weight > 0])
    return np.concatenate(rows), np.concatenate(is_text)
