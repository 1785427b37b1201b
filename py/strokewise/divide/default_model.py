"""The default divider's model: a network that feeds boosted trees."""

import numpy as np

from strokewise.divide.network import LAYERS, STATE, Network
from strokewise.divide.trees import Trees
from strokewise.features.form import FORM
from strokewise.features.relations import RELATIONS
from strokewise.ink import Floats, InkError, Json

TREE_FEATURES = (*FORM, "network verdict", *(f"network state {index}" for index in range(STATE)))
FEATURES = [*RELATIONS, *TREE_FEATURES]


def read_network(weights: Json) -> Network:
    # Rounding varies with the machine and the number of rows. Double precision keeps it from the trees.
    arrays = {name: np.asarray(values, np.float64) for name, values in weights.items()}
    for name, (inputs, outputs) in LAYERS.items():
        matrix, bias = arrays[name], arrays[f"{name}_bias"]
        if (matrix.shape, bias.shape) != ((inputs, outputs), (outputs,)):
            raise InkError(f'its network\'s layer "{name}" has the wrong shape')
        if not np.isfinite(matrix.sum() + bias.sum()):
            raise InkError(f'its network\'s layer "{name}" is not all numbers')
    return Network(arrays)


def tree_rows(network: Network, form: Floats, state: Floats) -> Floats:
    """The `TREE_FEATURES` of strokes, from their form and their state after the last round."""
    return np.concatenate((form, network.verdict(state)[:, None], state), axis=1)


class DefaultModel:
    def __init__(self, model: Json) -> None:
        if model["features"] != FEATURES:
            raise InkError("it was trained on other features than this Strokewise measures")
        self.network = read_network(model["network"])
        self.trees = Trees(model["trees"], len(TREE_FEATURES))
