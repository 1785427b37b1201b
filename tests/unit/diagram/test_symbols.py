from dataclasses import replace

import numpy as np
import pytest

from strokewise.diagram import recognise
from strokewise.diagram.outlines import fit
from strokewise.diagram.plane import as_complex, as_points, evenly
from strokewise.study.sketches import draw
from strokewise.study.sketches.paths import arc
from tests.unit.diagram.drawn import blank, dashes, divided, ids, mistakes, node_for, tidied, two_boxes

KINDS = ("rectangle", "ellipse", "triangle", "diamond", "parallelogram", "hexagon", "cylinder")


@pytest.mark.parametrize("lifts", [0.0, 1.0])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_found_in_one_stroke_or_in_a_stroke_a_side(kind: str, lifts: float) -> None:
    sheet = blank(lifts=lifts)
    sheet.node(kind, "word", (0, 0))
    assert mistakes(sheet.page()) == []


def test_a_box_that_is_finished_later_and_overtraced_is_one_symbol() -> None:
    sheet = blank()
    begun = sheet.shape("rectangle", [[(0, 0), (0, 15), (35, 15)]])
    sheet.node("ellipse", "else", (70, 7))
    rest = sheet.shape("rectangle", [[(0, 0), (35, 0), (35, 15)], [(3, 15.4), (33, 15.3)]])
    node = node_for(tidied(sheet), sheet, begun)
    assert (node.kind, node.strokes) == ("rectangle", ids(sheet, begun) + ids(sheet, rest))


def test_a_circle_left_open_is_an_ellipse() -> None:
    sheet = blank()
    sheet.shape("ellipse", [arc((0, 0), (14, 12), -1.5, -5.7)])
    assert mistakes(sheet.page()) == []


def test_boxes_that_touch_stay_apart() -> None:
    sheet = blank()
    for row in range(3):
        sheet.outline("rectangle", (0, 13 * row), (35, 12.5))
    assert mistakes(sheet.page()) == []


def test_an_accepting_state_is_one_node() -> None:
    sheet = blank()
    state = sheet.shape("ellipse", [arc((0, 0), (11, 11), -1.5, -6.4), arc((0, 0), (9, 9), -1.5, -6.4)])
    sheet.write("q", (0, 0), owner=state)
    assert mistakes(sheet.page()) == []


def test_a_doodle_stays_as_ink() -> None:
    sheet = blank()
    angles = np.arange(11) * np.pi / 5
    star = sheet.shape("other", [as_points(np.exp(1j * angles) * np.where(np.arange(11) % 2, 6, 16))])
    node = node_for(tidied(sheet), sheet, star)
    assert node.kind == "other"
    assert np.allclose(node.ink[0], sheet.page().strokes[0].points)


@pytest.mark.parametrize("dashed", [False, True])
def test_a_shape_drawn_around_nodes_is_their_container(dashed: bool) -> None:
    sheet, one, two = two_boxes()
    sheet.connect(one, two)
    corners = [(-22, -18), (92, -18), (92, 18), (-22, 18), (-22, -18)]
    sides = [dashes(corners[at], corners[at + 1], 4 if at % 2 else 11) for at in range(4)]
    frame = sheet.shape("rectangle", [dash for side in sides for dash in side] if dashed else [corners])
    diagram = tidied(sheet)
    outer = node_for(diagram, sheet, frame)
    assert (outer.kind, outer.dashed, outer.label) == ("rectangle", dashed, None)
    assert [node.container for node in diagram.nodes] == [None, outer.id, outer.id]


@pytest.mark.parametrize("corners", [[(0, 0), (40, 0), (20, 30)], [(0, 0), (33, 0), (40, 15), (7, 15)]])
def test_an_outline_points_and_leans_as_it_was_drawn(corners: list[tuple[int, int]]) -> None:
    ring = np.array(corners, float)
    ink = as_points(evenly(as_complex(np.vstack((ring, ring[0]))), 200))
    _, fitted = fit("triangle" if len(ring) == 3 else "parallelogram", ink)
    assert abs(as_complex(fitted)[:, None] - as_complex(ring)).min(axis=1).max() < 1


@pytest.mark.parametrize("name", ["flowchart", "directed-graph", "mind-map", "connector"])
@pytest.mark.parametrize("matrix", [[[1, 0], [0, 1]], [[-1, 0], [0, 1]], [[0, 1], [-1, 0]]])
def test_whole_diagrams_are_right_mirrored_and_turned(name: str, matrix: list[list[int]]) -> None:
    page = draw(name, np.random.default_rng(0))
    page.strokes = [replace(stroke, points=stroke.points @ np.array(matrix)) for stroke in page.strokes]
    assert mistakes(page, "flowchart" if name == "flowchart" else "graph") == []


@pytest.mark.parametrize("scale", [1e-3, 1e4])
def test_size_and_place_change_nothing(scale: float) -> None:
    page = divided(draw("flowchart", np.random.default_rng(1)))
    moved = replace(
        page, strokes=[replace(each, points=(each.points - 5e3) * scale) for each in page.strokes]
    )
    assert recognise(moved, read=False).recognised == recognise(page, read=False).recognised


@pytest.mark.parametrize(("mark", "stroke", "p_text"), [(-1, -1, 0.8), (1, 0, 0.2)])
def test_a_head_or_a_letter_that_the_divider_got_wrong_is_repaired(
    mark: int, stroke: int, p_text: float
) -> None:
    sheet = blank(lifts=0.5)
    sheet.connect(sheet.node("rectangle", "one", (0, 0)), sheet.node("rectangle", "two", (60, 0)))
    page = divided(sheet.page())
    right = recognise(page, read=False).recognised
    page.strokes[ids(sheet, sheet.marks[mark])[stroke]].p_text = p_text
    assert recognise(page, read=False).recognised == right


@pytest.mark.parametrize(("degrees", "kind"), [(0, "rectangle"), (8, "rectangle"), (30, "parallelogram")])
@pytest.mark.parametrize("width", [20, 50])
def test_a_box_must_clearly_lean_to_be_a_parallelogram(degrees: int, kind: str, width: int) -> None:
    sheet, lean = blank(), 12 * np.tan(np.radians(degrees))
    box = sheet.shape(kind, [[(lean, 0), (0, 12), (width, 12), (width + lean, 0), (lean, 0)]])
    sheet.write("word", ((width + lean) / 2, 6), owner=box)
    assert mistakes(sheet.page()) == []
