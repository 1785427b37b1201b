"""The recogniser's model file."""

from functools import cache
from pathlib import Path

import numpy as np

from strokewise.diagram.networks import Networks, group_layers, link_layers
from strokewise.ink import InkError, Json
from strokewise.ink.models import parse_model, shipped_model

METHOD = "symbols"
FEATURES = "symbol cues 1"
"""Names the cues that a model was trained on. Change it whenever they change."""


def read_model(path: Path | None = None) -> Json:
    """The model in a file, or the one that comes with Strokewise."""
    model = parse_model(path.read_bytes(), str(path)) if path else shipped_model(METHOD)
    if (model.get("method"), model.get("features")) != (METHOD, FEATURES):
        raise InkError(f'{path}: not a model of the method "{METHOD}" with the features "{FEATURES}"')
    weights = model.get("weights")
    for layer, shape in (link_layers() | group_layers()).items():
        for name, wanted in ((layer, shape), (f"{layer}_bias", shape[1:])):
            values = weights.get(name) if isinstance(weights, dict) else None
            if (
                not isinstance(values, np.ndarray)
                or values.shape != wanted
                or values.dtype.kind != "f"
                or not np.isfinite(values).all()
            ):
                raise InkError(f'{path}: this model is damaged: "{name}" must hold {wanted} finite numbers')
    return model


def networks_of(model: Json) -> Networks:
    return Networks({name: values.astype(np.float32) for name, values in model["weights"].items()})


@cache
def load_networks(path: Path | None = None) -> Networks:
    return networks_of(read_model(path))
