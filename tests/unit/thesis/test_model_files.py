import copy
import random

import pytest

from strokewise.divide import thesis
from strokewise.divide.thesis.published import VERSION_1
from strokewise.divide.thesis.tree_file import nodes_from_json, nodes_to_json
from strokewise.ink import InkError
from strokewise.ink.models import shipped_model
from tests.unit.thesis.figures import study

LEAF = {"shape": 1, "text": 3}
FORK = {**LEAF, "splits": [["length", "<", 5]], "if_missing": "no"}
JUNK = (None, True, -1, 0, 3, 1e308, 10**400, float("nan"), "", "<b>", [], [[]], {})


def cart(*nodes):
    return {"method": "cart", "missing": "surrogates", "nodes": list(nodes)}


def test_a_tree_survives_its_file():
    assert nodes_from_json(nodes_to_json(VERSION_1)) == VERSION_1


def test_a_file_of_the_first_release_opens_and_explains_its_surrogate():
    splits = [["time_to_next", ">=", 600], ["bbox_width", ">=", 100]]
    root = {"node": 1, "shape": 9, "text": 9, "splits": splits, "if_missing": "no"}
    divider = thesis.from_model(
        cart(root, {"node": 2, "shape": 8, "text": 2}, {"node": 3, "shape": 1, "text": 7})
    )
    circle = study(1)[0]
    assert divider.divide(circle)[-1] == 0.2
    step = divider.explain(circle, len(circle.strokes) - 1)["path"][0]
    assert "It is missing, so ask instead: Bounding box width ≥ 100 HIMETRIC? Yes" in step


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (cart(), "list of 1 to"),
        (cart({"node": 1, **FORK}, {"node": 2, **LEAF}), "node 3 is missing"),
        (cart({"node": 2, **LEAF}), "node 1 is missing"),
        (cart({"node": 1, **LEAF}, {"node": 6, **LEAF}), "no split leads to node 6"),
        (cart({"node": 1, **FORK}, {"node": 1, **LEAF}), "node 1 appears twice"),
        # Node 0 would be its own child: the only cycle that the numbering could express.
        (cart({"node": 0, **FORK}, {"node": 1, **LEAF}), "number from 1 to"),
        (cart({"node": 2**40, **LEAF}), "number from 1 to"),
        (cart({"node": 1, "shape": 0, "text": 0}), "node 1: .* not both 0"),
        (cart({"node": 1, **FORK, "splits": [["<script>", "<", 1]]}), "node 1: no feature is called"),
        (cart({"node": 1, **FORK, "splits": [["reader_text", "<", 1]]}), "node 1: no feature is called"),
        (cart({"node": 1, **FORK, "splits": [["length", "<", float("inf")]]}), "node 1: .*finite"),
        ({**cart({"node": 1, **LEAF}), "missing": "guess"}, "surrogates"),
        ({"method": "rubine", "features": ["length"]}, '"features" must be'),
    ],
)
def test_a_damaged_model_is_refused_with_the_place_and_the_cause(model, message):
    with pytest.raises(InkError, match=message):
        thesis.from_model(model)


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("method", ["cart", "rubine"])
def test_a_model_with_any_value_spoilt_is_refused_or_still_gives_probabilities(method):
    sound = cart(*nodes_to_json(VERSION_1)) if method == "cart" else shipped_model("inkkit")
    rng, page, refused = random.Random(0), study(1)[1], 0
    for _ in range(400):
        model = copy.deepcopy(sound)
        holder, key = rng.choice(list(places(model)))
        holder[key] = rng.choice(JUNK)
        try:
            p_text = thesis.from_model(model).divide(page)
        except InkError:
            refused += 1
        else:
            assert ((p_text >= 0) & (p_text <= 1)).all()
    assert refused > 200
