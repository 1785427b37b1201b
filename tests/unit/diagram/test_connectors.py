import numpy as np
import pytest

from strokewise.study.sketches.paths import curve
from tests.unit.diagram.drawn import (
    blank,
    connector_for,
    dashes,
    node_for,
    organisation_chart,
    tidied,
    two_boxes,
)


@pytest.mark.parametrize("heads", [0, 1, 2])
@pytest.mark.parametrize(
    ("manner", "points", "curved"),
    [({}, 2, False), ({"via": [(0, -30), (70, -30)]}, 4, False), ({"bow": 0.3}, None, True)],
)
def test_straight_bent_and_curved_connectors_with_any_heads(
    manner: dict, points: int, curved: bool, heads: int
) -> None:
    sheet, one, two = two_boxes()
    sheet.connect(one, two, heads=heads, **manner)
    diagram = tidied(sheet)
    (connector,) = diagram.connectors
    assert (connector.heads, connector.curved, connector.dashed) == (heads, curved, False)
    assert [connector.source, connector.target] == [node.id for node in diagram.nodes]
    assert curved or len(connector.route) == points


@pytest.mark.parametrize(
    "paths",
    [
        [[(13, 0), (56, 1), (53, -1), (56, 1), (53, 3)]],
        [[(13, 0), (56, 1)], [(56, 1), (53, -1)], [(56, 1), (53, 3)]],
        [[(56, 1), (13, 0)], [(53, -1), (56, 1), (53, 3)]],
        [[(53, -1), (57, 1), (53, 3), (53, -1)], [(13, 0), (53, 1)]],
        [[(13, 0), (38, 0.4)], [(35, 0.7), (56, 1)], [(53, -1), (56, 1), (53, 3)]],
    ],
    ids=["one stroke", "two barbs", "shaft backward", "closed head first", "shaft in two goes"],
)
def test_an_arrow_points_at_its_head_however_it_was_drawn(paths: list) -> None:
    sheet, _, _ = two_boxes()
    sheet.shape("arrow", paths)
    diagram = tidied(sheet)
    (arrow,) = diagram.connectors
    assert [arrow.heads, arrow.source, arrow.target, len(arrow.route)] == [
        1,
        *(node.id for node in diagram.nodes),
        2,
    ]


@pytest.mark.parametrize("heads", [0, 1])
def test_dashes_are_one_connector(heads: int) -> None:
    sheet, _, _ = two_boxes()
    sheet.shape("arrow", dashes((13, 0), (56, 1), 6) + [[(53, -1), (56.5, 1), (53, 3)]] * heads)
    diagram = tidied(sheet)
    (connector,) = diagram.connectors
    assert (connector.dashed, connector.heads) == (True, heads)
    assert [connector.source, connector.target] == [node.id for node in diagram.nodes]


def test_an_automaton_has_its_loop_and_its_arrow_from_nowhere() -> None:
    sheet = blank()
    state = sheet.outline("ellipse", (0, 0), (18, 18))
    entry = sheet.arrow((-28, 0), (-10, 0))
    loop = sheet.arrow(*curve([(-4, -9), (-7, -18), (0, -23), (7, -18), (4, -9)]))
    label = sheet.write("a", (0, -28))
    diagram = tidied(sheet)
    node, first, second = (
        node_for(diagram, sheet, state),
        *(connector_for(diagram, sheet, each) for each in (entry, loop)),
    )
    assert (first.source, first.target, first.label) == (None, node.id, None)
    assert (second.source, second.target, second.curved) == (node.id, node.id, True)
    assert len(second.label.strokes) == len(label.strokes)


def test_an_arrow_that_merges_into_another_goes_where_that_goes() -> None:
    sheet, one, two = two_boxes()
    third = sheet.node("rectangle", "three", (33, 45))
    sheet.connect(one, two)
    merging = sheet.arrow((33, 38), (33, 1.5))
    diagram = tidied(sheet)
    arrow = connector_for(diagram, sheet, merging)
    assert [arrow.source, arrow.target] == [node_for(diagram, sheet, mark).id for mark in (third, two)]
    assert len(arrow.route) == 3


def test_the_bar_of_an_organisation_chart_joins_the_head_to_each_report() -> None:
    sheet, head, reports = organisation_chart()
    diagram = tidied(sheet)
    pairs = sorted((connector.source, connector.target) for connector in diagram.connectors)
    assert pairs == [
        (node_for(diagram, sheet, head).id, node_for(diagram, sheet, each).id) for each in reports
    ]
    for connector in diagram.connectors:
        assert np.allclose(np.diff(connector.route, axis=0).prod(axis=1), 0)


def test_a_connector_may_end_at_a_doodle_or_at_bare_writing() -> None:
    sheet = blank()
    idea, word = sheet.node("ellipse", "idea", (0, 0)), sheet.write("branch", (65, 0))
    house = sheet.shape(
        "other",
        [
            [(-70, 10), (-70, -3), (-60, -13), (-50, -3), (-50, 10), (-70, 10)],
            [(-63, 10), (-63, 2), (-57, 2), (-57, 10)],
        ],
    )
    sheet.connect(idea, word, heads=0)
    sheet.connect(idea, house)
    diagram = tidied(sheet)
    kind_of = {node.id: node.kind for node in diagram.nodes}
    assert [kind_of[connector.target] for connector in diagram.connectors] == ["text", "other"]


@pytest.mark.parametrize("drop", [0, 4.5])
def test_a_line_through_or_under_a_word_does_not_end_at_it(drop: float) -> None:
    sheet = blank()
    word = sheet.write("Shopping", (0, 0))
    sheet.line((-word.size[0] / 2 - 2, drop), (word.size[0] / 2 + 2, drop))
    (line,) = tidied(sheet).connectors
    assert (line.source, line.target) == (None, None)
