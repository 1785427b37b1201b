import numpy as np
import pytest

from strokewise.diagram.plane import as_complex, project
from tests.unit.diagram.drawn import blank, tidied, two_boxes


def test_nodes_that_nearly_match_are_aligned_and_evenly_sized_and_others_are_left() -> None:
    sheet = blank()
    for centre, size in (
        ((0, 0), (30, 12)),
        ((2, 30), (33, 13)),
        ((-1.5, 60), (31, 11.5)),
        ((55, 45), (14, 30)),
    ):
        sheet.outline("rectangle", centre, size)
    *column, apart = (node.box for node in tidied(sheet).nodes)
    assert np.ptp([(box.centre[0], box.width, box.height) for box in column], axis=0) == pytest.approx(
        [0, 0, 0], abs=1e-6
    )
    assert apart.height > 2 * column[0].height
    assert apart.left > column[0].right


def test_a_nearly_round_ellipse_becomes_a_circle() -> None:
    sheet = blank()
    sheet.outline("ellipse", (0, 0), (22, 20))
    box = tidied(sheet).nodes[0].box
    assert box.width == pytest.approx(box.height)


def test_a_nearly_level_arrow_runs_level_from_outline_to_outline_and_labels_are_centred() -> None:
    sheet, one, two = two_boxes()
    sheet.connect(one, two)
    diagram = tidied(sheet)
    left, right = (node.box for node in diagram.nodes)
    assert diagram.connectors[0].route == pytest.approx(
        np.array([(left.right, left.centre[1]), (right.left, left.centre[1])])
    )
    assert diagram.nodes[0].label.box.centre == pytest.approx(left.centre)


def test_a_slanted_arrow_stays_slanted_and_ends_on_a_curved_outline() -> None:
    sheet = blank()
    sheet.connect(sheet.node("ellipse", "one", (0, 0)), sheet.node("diamond", "two", (60, 45)))
    diagram = tidied(sheet)
    route = as_complex(diagram.connectors[0].route)
    assert 0.4 < np.angle(route[1] - route[0]) < 0.9
    for end, node in zip(route, diagram.nodes, strict=True):
        ring = as_complex(np.vstack((node.outline, node.outline[0])))
        assert project(end, ring)[1] == pytest.approx(end)


def test_two_arrows_between_the_same_nodes_stay_apart() -> None:
    sheet = blank()
    for x in (0, 70):
        sheet.outline("rectangle", (x, 0), (26, 22))
    sheet.arrow((14, -4), (56, -4))
    sheet.arrow((56, 4), (14, 4))
    there, back = tidied(sheet).connectors
    assert back.route[0, 1] - there.route[0, 1] > 15


def test_tidying_pushes_no_node_into_another() -> None:
    sheet = blank()
    sheet.outline("rectangle", (0, 0), (28, 12))
    sheet.outline("rectangle", (0, 40), (35, 12))
    sheet.outline("ellipse", (22, 0), (14, 14))
    first, _, beside = (node.box for node in tidied(sheet).nodes)
    assert first.right <= beside.left


def test_the_controls_of_a_form_line_up_on_their_left_edges() -> None:
    sheet = blank()
    sheet.outline("rectangle", (30, 0), (60, 10))
    sheet.outline("rectangle", (19, 20), (35, 10))
    wide, narrow = tidied(sheet, domain="form").nodes
    assert wide.box.left == pytest.approx(narrow.box.left)
