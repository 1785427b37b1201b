import json

import pytest
from numpy.random import default_rng

from strokewise.browser import research
from strokewise.browser.session import Session
from strokewise.formats import page_to_json
from strokewise.ink import InkError, Page, finish
from strokewise.ink.models import dump_model
from strokewise.study.provenance import describe
from strokewise.study.sketches import Hand, draw

ALL_SHAPES = {"method": "cart", "missing": "surrogates", "nodes": [{"node": 1, "shape": 9, "text": 1}]}


def crossed_out() -> Page:
    return draw("cross-out", default_rng(0), hand=Hand())


def session_with(page: Page, **choice: str) -> Session:
    session = Session()
    ink = {"version": 1, "removed": [], "order": None, "units_per_mm": page.units_per_mm}
    session.receive(json.dumps({"kind": "divider", **choice}))
    session.receive(json.dumps({"kind": "ink", "added": page_to_json(page)["strokes"], **ink}))
    while session.step():
        pass
    return session


@pytest.mark.parametrize(("divider", "voted"), [("patel-v1", False), ("default", True)])
def test_a_grouped_stroke_is_explained_as_its_divider_treats_groups(divider: str, voted: bool) -> None:
    page = crossed_out()
    line = page.strokes[-1].id
    report = research.inspect(session_with(page, name=divider, grouping="intersecting"), line)
    assert line in report["group"] and len(report["group"]) > 1
    assert report["voted"] == voted
    if not voted:
        assert report["why"]["path"][-1].lower().startswith(report["predicted"])


def test_features_are_still_shown_when_the_divider_refuses_the_ink() -> None:
    page = crossed_out()
    for stroke in page.strokes:
        stroke.t = None
    session = session_with(page, name="patel-v2")
    report = research.inspect(session, 0)
    assert "has no times" in report["refusal"]
    values = {row["title"]: row["value"] for row in report["features"]}
    assert values["Duration"] is None
    assert values["Maximum pressure"] == f"{page.strokes[0].pressure.max():g}"

    refused, answered = finish(research.compare(session, [{"name": "patel-v2"}, {"name": "patel-v1"}], []))
    assert "has no times" in refused["refusal"]
    assert answered["text"]


def test_an_erased_stroke_cannot_be_inspected() -> None:
    with pytest.raises(InkError, match="no longer on the page"):
        research.inspect(session_with(crossed_out()), 999)


def test_errors_count_labelled_strokes_only_and_a_class_without_any_has_no_rate() -> None:
    choice = {"model": dump_model(ALL_SHAPES).decode()}
    (side,) = finish(research.compare(session_with(crossed_out()), [choice], [(0, "text"), (1, "text")]))
    assert (side["wrong"], side["error"], side["shape_error"], side["balanced_error"]) == (2, 1, None, None)


def test_comparing_says_which_divider_was_trained_on_this_ink() -> None:
    page = crossed_out()
    model = dump_model({**ALL_SHAPES, "trained_on": describe([page], ["study.jsonl"])}).decode()
    sides = finish(research.compare(session_with(page), [{"model": model}, {"name": "default"}], []))
    assert [side["seen"] for side in sides] == [True, False]
