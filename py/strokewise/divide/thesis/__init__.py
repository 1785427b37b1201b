"""The dividers of Patel's thesis, and those that its two methods train."""

from strokewise.divide.base import Divider
from strokewise.divide.thesis.inkkit import SECOND_PHASE, InkKitDivider
from strokewise.divide.thesis.linear import LinearClassifier
from strokewise.divide.thesis.published import VERSION_1, VERSION_2
from strokewise.divide.thesis.tree_divider import PublishedTree, SecondPublishedTree, TreeDivider
from strokewise.divide.thesis.tree_file import nodes_from_json
from strokewise.features.thesis import RUBINE
from strokewise.ink import InkError, Json
from strokewise.ink.models import shipped_model

NAMES = ("patel-v1", "patel-v2", "inkkit", "inkkit-2")


def named(name: str) -> Divider:
    match name:
        case "patel-v1":
            return PublishedTree(VERSION_1)
        case "patel-v2":
            return SecondPublishedTree(VERSION_2, substitute=True)
        case "inkkit":
            return from_model({**shipped_model("inkkit"), "second_phase": None})
        case "inkkit-2":
            return from_model(shipped_model("inkkit"))
    raise InkError(f"no divider of the thesis is called {name!r}: choose from {', '.join(NAMES)}")


def from_model(model: Json) -> Divider:
    """The divider in a "cart" or "rubine" model, which may come from anyone and is checked in full."""
    try:
        divider = _tree(model) if model.get("method") == "cart" else _linear(model)
    except InkError as error:
        raise InkError(f"damaged model: {error}") from error
    divider.trained_on = model.get("trained_on")
    return divider


def _tree(model: Json) -> Divider:
    if model.get("missing") not in ("surrogates", "substitutes"):
        raise InkError('"missing" must be "surrogates" or "substitutes"')
    return TreeDivider(nodes_from_json(model.get("nodes")), substitute=model["missing"] == "substitutes")


def _linear(model: Json) -> Divider:
    def phase(key: str, feature_count: int) -> LinearClassifier:
        if not isinstance(model.get(key), dict):
            raise InkError(f'"{key}" must be an object')
        classifier = LinearClassifier.from_json(model[key], feature_count)
        if classifier.classes != ["shape", "text"]:
            raise InkError(f'the classes of "{key}" must be shape and text')
        return classifier

    if model.get("features") != list(RUBINE):
        raise InkError(f'"features" must be {", ".join(RUBINE)}')
    second = None if model.get("second_phase") is None else phase("second_phase", len(SECOND_PHASE))
    return InkKitDivider(phase("first_phase", len(RUBINE)), second)
