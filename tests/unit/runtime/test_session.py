"""The page's door into Python, under plain CPython."""

import json
import sys
from types import SimpleNamespace

import pytest
from numpy.random import default_rng

from strokewise.browser.session import Session
from strokewise.divide import divide, load_divider
from strokewise.formats import page_from_json, page_to_json
from strokewise.ink import CSS_UNITS_PER_MM, InkError
from strokewise.study.sketches import draw

STROKES = page_to_json(draw("directed-graph", default_rng(1)))["strokes"]


class Door:
    def __init__(self):
        self.session = Session()
        self.shown = {}

    def send(self, kind, data=None, **fields):
        self.session.receive(json.dumps({"kind": kind, **fields}), data)

    def edit(self, added=(), removed=(), order=None):
        self.send("ink", version=1, added=added, removed=removed, order=order, units_per_mm=CSS_UNITS_PER_MM)

    def replies(self):
        """All but progress."""
        replies = [json.loads(text) | binary for text, binary in iter(self.session.step, None)]
        self.shown |= {each["id"]: each["p_text"] for reply in replies for each in reply.get("classes", [])}
        return [reply for reply in replies if "done" not in reply]


@pytest.fixture
def door():
    return Door()


@pytest.fixture
def functions(monkeypatch):
    """A module of functions for the page to call, as `sample.<name>`."""
    module = SimpleNamespace(__spec__=None)
    monkeypatch.setitem(sys.modules, "strokewise.browser.sample", module)
    return module


def afresh(strokes, **options):
    page = page_from_json({"format": "strokewise", "version": 1, "strokes": strokes})
    return {stroke.id: stroke.p_text for stroke in divide(page, **options).strokes}


def test_the_reported_changes_add_up_to_dividing_afresh(door):
    for stroke in STROKES:
        door.edit([stroke])
        door.replies()
    moved = STROKES[2] | {"x": [x + 300 for x in STROKES[2]["x"]]}
    final = [STROKES[0], moved, *STROKES[3:]]
    door.edit([moved], removed=[STROKES[1]["id"], moved["id"]], order=[stroke["id"] for stroke in final])
    door.replies()
    del door.shown[STROKES[1]["id"]]

    assert door.shown == pytest.approx(afresh(final), abs=2e-4)
    assert [(s.id, s.p_text) for s in door.session.page.strokes] == [
        (s["id"], door.shown[s["id"]]) for s in final
    ]


def test_an_edit_that_changes_no_answer_reports_none(door):
    door.edit(STROKES)
    door.replies()
    door.edit()
    assert [reply["classes"] for reply in door.replies()] == [[]]


def test_a_bad_stroke_is_refused_and_the_others_are_coloured(door):
    door.edit([*STROKES[:2], {"id": 99, "x": [1, 2], "y": [1]}])
    assert [reply["kind"] for reply in door.replies()] == ["refused", "classes"]
    assert set(door.shown) == {stroke["id"] for stroke in STROKES[:2]}


def test_another_divider_and_grouping_answer_for_every_stroke(door):
    door.edit(STROKES)
    door.replies()
    door.shown.clear()
    door.send("divider", name="patel-v1", grouping="close")
    door.replies()
    assert door.shown == afresh(STROKES, divider=load_divider("patel-v1"), grouping="close")


@pytest.mark.parametrize("choice", [{"model": "{", "title": "mine.json"}, {"name": "mine.json"}])
def test_a_bad_divider_colours_nothing_until_another_is_chosen(door, choice):
    door.send("divider", **choice)
    door.edit(STROKES)
    [refusal] = door.replies()
    assert refusal["kind"] == "refused"
    assert refusal["message"].startswith("mine.json: ")

    door.send("divider", name="default")
    door.replies()
    assert door.shown == pytest.approx(afresh(STROKES), abs=2e-4)


def test_new_ink_and_short_calls_go_before_a_long_call_and_a_cancelled_one_never_ends(door, functions):
    functions.long = lambda session: (share / 10 for share in range(10))
    functions.short = lambda session: [stroke.predicted is not None for stroke in session.page.strokes]
    door.send("call", id=1, name="sample.long", args={})
    door.send("call", id=2, name="sample.long", args={})
    door.session.step()
    door.send("call", id=3, name="sample.short", args={})
    door.edit(STROKES[:1])
    door.send("cancel", id=2)

    classes, short, long = door.replies()
    assert (classes["kind"], short["id"], short["result"], long["id"]) == ("classes", 3, [True], 1)


def test_bytes_travel_beside_the_json(door, functions):
    functions.shout = lambda session, data, times: {"data": data.upper() * times, "notes": ["loud"]}
    door.send("call", b"ink", id=1, name="sample.shout", args={"times": 2})
    assert door.replies() == [{"kind": "result", "id": 1, "result": {"notes": ["loud"]}, "data": b"INKINK"}]


def test_bad_input_gives_its_message_and_a_bug_gives_its_trace_too(door, functions):
    def refuse(session):
        raise InkError("a.json: no strokes")

    functions.refuse, functions.slip = refuse, lambda session: float("nan")
    door.send("call", id=1, name="sample.refuse", args={})
    door.send("call", id=2, name="sample.slip", args={})
    refusal, bug = door.replies()
    assert refusal == {"kind": "error", "id": 1, "message": "a.json: no strokes"}
    assert bug["kind"] == "error"
    assert "ValueError" in bug["trace"]
