import numpy as np
import pytest

from strokewise.diagram import recognise
from strokewise.ink import InkError, Page
from strokewise.study.sketches import Sheet, draw
from tests.unit.diagram.drawn import blank, divided, ids, tidied, two_boxes


def roles(sheet: Sheet, domain: str) -> list[str | None]:
    return [node.role for node in tidied(sheet, domain=domain).nodes]


def test_flowchart_shapes_get_their_customary_roles_and_a_graph_gives_none() -> None:
    sheet = blank()
    for row, kind in enumerate(("ellipse", "parallelogram", "rectangle", "diamond")):
        sheet.node(kind, "Start here", (0, 35 * row))
    sheet.outline("ellipse", (0, 140), (10, 10))
    assert roles(sheet, "flowchart") == ["terminator", "data", "process", "decision", "connection"]
    assert roles(sheet, "graph") == [None] * 5


def test_a_flow_without_a_head_runs_as_it_was_drawn_unless_a_person_says_it_is_a_line() -> None:
    sheet, one, two = two_boxes()
    line = sheet.connect(two, one, heads=0)
    (flow,) = tidied(sheet, domain="flowchart").connectors
    assert (flow.heads, flow.target) == (1, 0)
    assert (
        tidied(sheet, [{"strokes": ids(sheet, line), "kind": "line"}], "flowchart").connectors[0].heads == 0
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("button", ["button"]),
        ("radio-text", ["radio"]),
        ("text-radio", ["radio"]),
        ("combo-box", ["combobox"]),
        ("check-boxes", ["checkbox"] * 3),
        ("text", []),
    ],
)
def test_the_thesis_controls_are_found(name: str, expected: list[str]) -> None:
    found = recognise(divided(draw(name, np.random.default_rng(0))), "form", read=False).recognised
    assert [symbol["role"] for symbol in found if symbol["kind"] != "text"] == expected


def test_a_toggle_owns_the_writing_beside_it_and_a_text_box_does_not() -> None:
    sheet = blank()
    sheet.write("Name", (0, 0), align=0)
    sheet.outline("rectangle", (55, 0), (60, 10))
    sheet.outline("rectangle", (3, 20), (6, 6))
    sheet.tick((3, 20), 6)
    agree = sheet.write("I agree", (10, 20), align=0)
    textbox, checkbox, caption = tidied(sheet, domain="form").nodes
    assert (textbox.role, textbox.label, caption.role) == ("textbox", None, "label")
    assert (checkbox.role, checkbox.checked, checkbox.label.strokes) == ("checkbox", True, ids(sheet, agree))


def test_an_unknown_domain_is_refused_with_the_list() -> None:
    with pytest.raises(InkError, match="graph, flowchart, form"):
        recognise(Page(), "uml")
