import gzip
from dataclasses import replace

import numpy as np
import pytest

from strokewise.divide import divide, divider_from_model, load_divider
from strokewise.divide.evidence import EVIDENCE
from strokewise.formats import read_pages
from strokewise.ink import InkError, Page, Stroke
from strokewise.ink.models import MODEL_FOLDER, shipped_model
from strokewise.study.sketches import Hand, draw


def sketch(name="flowchart"):
    return draw(name, np.random.default_rng(0), hand=Hand())


def error(pages):
    strokes = [stroke for page in pages for stroke in divide(page).strokes if stroke.label]
    return np.mean([stroke.label != stroke.predicted for stroke in strokes])


@pytest.mark.parametrize(
    ("path", "most"),
    [("mixed/notes", 0.011), ("mixed/flowcharts", 0.004), ("text/maths", 0.02), ("shape/shapes", 0.01)],
)
def test_real_ink_is_divided_within_its_target(shared, path, most):
    assert error(read_pages(shared / "corpus" / f"{path}.dev.jsonl.gz")) <= most


@pytest.mark.parametrize("name", ["radio-text", "button", "text", "hexagon", "directed-graph"])
def test_the_thesiss_diagrams_are_divided_rightly(name):
    assert error([sketch(name)]) == 0


@pytest.mark.parametrize(
    "lines",
    [
        [],
        [[[5, 5]]],
        [[[5, 5]] * 9] * 20,
        [[[0, 0], [10, 0]], [[0, 0], [10, 0]], [[5, 0]]],
        [[[-1e9, 0], [1e9, 1e9]], [[0, 0], [1e-9, 0]], [[3, 3]]],
    ],
    ids=["empty", "dot", "repeated points", "same line twice", "extreme sizes"],
)
@pytest.mark.filterwarnings("error")
def test_degenerate_ink_gets_probabilities(lines):
    page = Page([Stroke(i, np.array(line, float), t=np.zeros(len(line))) for i, line in enumerate(lines)])
    p_text = load_divider().divide(page)
    assert p_text.shape == (len(lines),)
    assert ((p_text > 0) & (p_text < 1)).all()


def test_labels_symbols_meta_and_ids_are_never_looked_at():
    page = sketch()
    bare = Page([replace(stroke, id=-stroke.id, label="shape") for stroke in page.strokes])
    assert load_divider().divide(bare).tolist() == load_divider().divide(page).tolist()


def test_place_on_the_page_and_units_change_nothing():
    page = sketch()
    moved = [replace(stroke, points=stroke.points * 8 + 4096) for stroke in page.strokes]
    elsewhere = load_divider().divide(Page(moved, page.units_per_mm * 8))
    assert elsewhere == pytest.approx(load_divider().divide(page), abs=1e-3)


def test_ink_drawn_zoomed_in_is_judged_at_the_size_it_had_on_screen():
    page = sketch()
    zoomed = Page([replace(stroke, points=stroke.points / 8, zoom=8) for stroke in page.strokes])
    assert load_divider().divide(zoomed) == pytest.approx(load_divider().divide(page), abs=1e-3)


def test_dividing_keeps_labels_and_leaves_the_page_given_alone():
    page = sketch()
    divided = divide(page)
    assert [stroke.label for stroke in divided.strokes] == [stroke.label for stroke in page.strokes]
    assert all((stroke.p_text >= 0.5) == (stroke.predicted == "text") for stroke in divided.strokes)
    assert {stroke.predicted for stroke in page.strokes} == {None}


def test_the_weights_that_explain_a_stroke_add_up_to_its_log_odds_less_a_constant():
    divider, page = load_divider(), sketch()
    p_text = divider.divide(page)
    rests = []
    for index in (0, 1, 30, len(page.strokes) - 1):
        weights = {each["name"]: each["weight"] for each in divider.explain(page, index)["weights"]}
        assert weights.keys() == set(EVIDENCE)
        rests.append(np.log(p_text[index] / (1 - p_text[index])) - sum(weights.values()))
    assert np.ptp(rests) < 1e-3


def test_the_model_is_at_most_a_megabyte_gzipped():
    assert len(gzip.compress((MODEL_FOLDER / "divider.json").read_bytes())) <= 1_000_000


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"features": ["length"]}, "other features"),
        ({"method": "reader"}, "its method is 'reader'"),
        ({"network": {}}, "damaged"),
        ({"trees": None}, "damaged"),
    ],
)
def test_a_model_that_cannot_divide_is_refused_with_the_cause(damage, cause):
    with pytest.raises(InkError, match=f"^mine.json: .*{cause}"):
        divider_from_model(shipped_model("divider") | damage, "mine.json")
