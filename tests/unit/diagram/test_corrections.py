from dataclasses import replace

import numpy as np
import pytest

from strokewise.diagram import recognise, tidy
from strokewise.diagram.recognition import symbols_of
from strokewise.study.diagram.scores import score_diagram
from strokewise.study.sketches import draw
from tests.unit.diagram.drawn import (
    blank,
    connector_for,
    divided,
    ids,
    node_for,
    organisation_chart,
    tidied,
    two_boxes,
)


def test_a_changed_kind_outlasts_overtracing_and_more_drawing() -> None:
    sheet, one, two = two_boxes()
    corrections = [{"strokes": ids(sheet, one), "kind": "hexagon"}]
    left, _, right, bottom = one.bounds
    again = sheet.line((left + 1, bottom - 0.3), (right - 1, bottom - 0.3))
    sheet.connect(one, two)
    diagram = tidied(sheet, corrections)
    node = node_for(diagram, sheet, one)
    assert (node.kind, len(node.outline), node.strokes) == ("hexagon", 6, ids(sheet, one) + ids(sheet, again))
    assert diagram.connectors[0].source == node.id


def test_later_corrections_win_key_by_key() -> None:
    sheet, one, _ = two_boxes()
    said = [{"kind": "diamond", "dashed": True}, {"kind": "ellipse"}]
    node = tidied(sheet, [{"strokes": ids(sheet, one), **keys} for keys in said]).nodes[0]
    assert (node.kind, node.dashed) == ("ellipse", True)


def test_an_arrow_can_be_reversed_reconnected_looped_and_detached() -> None:
    sheet, one, two = two_boxes()
    three = sheet.node("ellipse", "three", (30, 50))
    arrow = ids(sheet, sheet.connect(one, two))
    a, b, c = (ids(sheet, mark)[0] for mark in (one, two, three))
    for source, target in ((b, a), (a, c), (c, c), (a, None), (None, a)):
        diagram = tidied(sheet, [{"strokes": arrow, "from": source, "to": target}])
        (connector,) = diagram.connectors
        assert (connector.source, connector.target) == (source, target)
        for end, node in ((0, source), (-1, target)):
            if node is not None:
                box = next(each.box for each in diagram.nodes if each.id == node)
                assert (np.subtract(box[:2], 1e-6) < connector.route[end]).all()
                assert (connector.route[end] < np.add(box[2:], 1e-6)).all()


def test_a_loose_arrow_can_be_reversed() -> None:
    sheet = blank()
    arrow = ids(sheet, sheet.arrow((0, 0), (40, 0)))
    route = tidied(sheet, [{"strokes": arrow, "reversed": True}]).connectors[0].route
    assert route[0, 0] > route[-1, 0]


@pytest.mark.parametrize(
    ("said", "heads"),
    [
        ([{"heads": 2}], 2),
        ([{"heads": 0}], 0),
        ([{"heads": 2}, {"kind": "line"}], 0),
        ([{"kind": "line"}, {"heads": 1}], 1),
    ],
)
def test_the_latest_word_on_heads_holds(said: list[dict], heads: int) -> None:
    sheet, one, two = two_boxes()
    arrow = ids(sheet, sheet.connect(one, two))
    assert tidied(sheet, [{"strokes": arrow, **keys} for keys in said]).connectors[0].heads == heads


@pytest.mark.parametrize("said", [{"dashed": True}, {"kind": "line"}, {"heads": 1}])
def test_correcting_one_branch_of_a_chart_leaves_the_chart_joined(said: dict) -> None:
    sheet, _, _ = organisation_chart()
    before = tidied(sheet).connectors
    for branch in before:
        after = tidied(sheet, [{"strokes": branch.strokes, **said}]).connectors
        assert {(each.source, each.target) for each in after} == {
            (each.source, each.target) for each in before
        }


def test_typed_text_is_never_overwritten_and_hides_no_later_words() -> None:
    sheet = blank()
    sheet.outline("rectangle", (0, 0), (70, 14))
    first = sheet.write("cat", (-18, 0))
    later = sheet.write("food", (3, 0))
    page = divided(sheet.page(), [{"strokes": ids(sheet, first), "kind": "text", "text": "x<y"}])
    diagram = tidy(page)
    label = diagram.nodes[0].label
    assert (label.text, label.typed, label.alternatives[0]) == ("x<y", True, "cat")
    assert [label.strokes for label in diagram.labels] == [ids(sheet, later)]


def test_empty_typed_text_keeps_a_label_as_ink() -> None:
    sheet, _, _ = two_boxes()
    page = divided(sheet.page(), [{"strokes": ids(sheet, sheet.marks[1]), "text": ""}])
    label = tidy(page).nodes[0].label
    assert (label.text, label.alternatives[0]) == (None, "one")


def test_a_part_without_writing_can_be_given_text() -> None:
    sheet = blank()
    one, two = (sheet.outline("rectangle", (x, 0), (25, 12)) for x in (0, 60))
    arrow = sheet.connect(one, two)
    diagram = tidied(sheet, [{"strokes": ids(sheet, mark), "text": "said"} for mark in (one, arrow)])
    parts = node_for(diagram, sheet, one), connector_for(diagram, sheet, arrow)
    assert [(part.label.text, part.label.ink) for part in parts] == [("said", [])] * 2


def test_corrections_that_name_erased_strokes_are_passed_over() -> None:
    sheet, one, two = two_boxes()
    arrow = ids(sheet, sheet.connect(one, two))
    diagram = tidied(sheet, [{"strokes": [900], "kind": "diamond"}, {"strokes": [*arrow, 901], "to": 902}])
    assert diagram.connectors[0].target == node_for(diagram, sheet, two).id


def test_a_stroke_that_a_person_called_text_is_text() -> None:
    sheet = blank()
    sheet.outline("ellipse", (0, 0), (30, 30))
    page = divided(sheet.page())
    page.strokes[0].label = "text"
    assert [label.strokes for label in tidy(page, read=False).labels] == [[0]]


def test_full_labelling_overrules_even_a_divider_that_is_always_wrong() -> None:
    page = draw("flowchart", np.random.default_rng(3))
    wrong = [replace(each, label=None, p_text=float(each.label == "shape")) for each in page.strokes]
    diagram = tidy(replace(page, strokes=wrong), "flowchart", read=False)
    assert all(right for _, right in score_diagram(replace(page, recognised=symbols_of(diagram))))


def test_recognise_looks_at_no_label_symbol_or_meta_and_changes_none() -> None:
    page = divided(draw("connector", np.random.default_rng(0)))
    lies = [{"strokes": [each.id for each in page.strokes], "kind": "text", "text": "no"}]
    misled = replace(
        page,
        strokes=[replace(each, label="text") for each in page.strokes],
        symbols=lies,
        meta={"diagram": "form"},
    )
    result = recognise(misled)
    assert result.recognised == recognise(page).recognised
    assert (result.symbols, result.strokes[0].label) == (lies, "text")
