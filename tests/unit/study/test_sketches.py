import string

import numpy as np
import pytest
from numpy.random import Generator, default_rng

from strokewise.ink import Floats, Page
from strokewise.ink.geometry import bounds
from strokewise.study.sketches import SKETCHES, Hand, Sheet, draw, handwriting


def box_of(page: Page, ids: list[int]) -> Floats:
    return bounds(np.vstack([page.strokes[index].points for index in ids]))


@pytest.mark.parametrize("name", SKETCHES)
def test_a_sketch_is_labelled_ink_whose_clock_only_goes_forward(name: str) -> None:
    for seed in range(5):
        page = draw(name, default_rng(seed))
        assert np.isfinite(np.vstack([stroke.points for stroke in page.strokes])).all()
        assert (np.diff(np.concatenate([stroke.t for stroke in page.strokes])) > 0).all()
        pressure = np.concatenate([stroke.pressure for stroke in page.strokes])
        assert 0 < pressure.min() < pressure.max() <= 1
        labels = ["text" if s["kind"] == "text" else "shape" for s in page.symbols for _ in s["strokes"]]
        assert labels == [stroke.label for stroke in page.strokes]


def test_a_seed_fixes_the_sketch_and_another_seed_changes_it() -> None:
    first, again, other = (draw("flowchart", default_rng(seed)).strokes[0].points for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_two_radio_sketches_differ_in_order_and_not_in_layout() -> None:
    for name, first in (("radio-text", "ellipse"), ("text-radio", "text")):
        page = draw(name, default_rng(0))
        lefts = {symbol["kind"]: box_of(page, symbol["strokes"])[0] for symbol in page.symbols}
        assert page.symbols[0]["kind"] == first
        assert lefts["ellipse"] < lefts["text"]


def test_a_writer_who_labels_late_draws_every_shape_first() -> None:
    labels = [stroke.label for stroke in draw("flowchart", default_rng(0), hand=Hand(late_labels=1)).strokes]
    assert labels == sorted(labels)


def test_recorded_lettering_keeps_its_times_and_the_outline_grows_to_hold_it() -> None:
    def wide(text: str, rng: Generator) -> list[Floats]:
        return [np.array([[5.0, 0, 100], [9, 1, 130]]), np.array([[20.0, 0, 400], [30, 1, 450]])]

    page = draw("button", default_rng(0), wide)
    outer, inner = (box_of(page, symbol["strokes"]) for symbol in page.symbols)
    assert (outer[:2] < inner[:2]).all() and (inner[2:] < outer[2:]).all()
    assert np.diff(np.concatenate([stroke.t for stroke in page.strokes[-2:]])).tolist() == [30, 270, 50]


def test_a_connector_names_the_nodes_at_its_ends() -> None:
    sheet = Sheet(default_rng(0))
    sheet.connect(sheet.node("cylinder", "db", (0, 0)), sheet.node("diamond", "ok?", (60, 0)), heads=2)
    start, _, end, _, arrow = sheet.page().symbols
    assert (arrow["from"], arrow["to"], arrow["heads"]) == (start["strokes"][0], end["strokes"][0], 2)


def test_every_letter_and_digit_is_written_between_its_guide_lines() -> None:
    for character in string.ascii_letters + string.digits:
        _, top, _, bottom = bounds(np.vstack(handwriting(character, default_rng(0))))
        assert top == pytest.approx(0.4 if character in "acegmnopqrsuvwxyz" else 0.05, abs=0.15)
        assert bottom == pytest.approx(1.37 if character in "gjpqy" else 1, abs=0.1)
