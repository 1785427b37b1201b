from xml.etree import ElementTree

import numpy as np
import pytest

from strokewise.divide import divide, load_divider
from strokewise.divide.grouping import group_strokes
from strokewise.divide.thesis.published import VERSION_1, VERSION_2
from strokewise.divide.thesis.tree import walk
from strokewise.formats import read_pages
from strokewise.ink import InkError
from strokewise.study.evaluation.tally import tally, total
from strokewise.study.thesis.cart_report import node_accuracy
from tests.unit.thesis.figures import RECTANGLE, page_of, stroke

TABLE_23_TEXT = {
    "bbox_width": 109, "distance_from_last": 748, "distance_to_next": 601, "speed_to_next": 0.91,
    "ink_inside": 25, "perimeter_to_area": 4.8, "total_angle": 2.1, "time_to_next": 661,
}  # fmt: skip
TABLE_23_SHAPE = dict(zip(TABLE_23_TEXT, (2184, 1771, 1896, 2.49, 101, 465, 4.5, 761), strict=True))
TABLE_27_TEXT = {
    "distance_from_last": 748, "time_to_next": 661, "speed_from_last": 0.91, "bbox_width": 109,
    "polyline_cusps": 2,
}  # fmt: skip
TABLE_27_SHAPE = dict(zip(TABLE_27_TEXT, (1e6, 761, -1e6, 2184, 6), strict=True))


def route(tree, values):
    columns = {name: np.array([value], float) for name, value in values.items()}
    path = [number for number, _ in walk(tree, columns, np.arange(1))]
    return path, tree[path[-1]].label


def test_the_worked_examples_of_table_23_take_the_paths_of_the_thesis():
    assert route(VERSION_1, TABLE_23_TEXT) == ([1, 3, 7, 15], "text")
    assert route(VERSION_1, TABLE_23_SHAPE) == ([1, 2, 4], "shape")


def test_the_worked_examples_of_table_27_take_the_paths_of_the_thesis():
    assert route(VERSION_2, TABLE_27_TEXT) == ([1, 3, 7, 15], "text")
    assert route(VERSION_2, TABLE_27_SHAPE) == ([1, 2, 4], "shape")


@pytest.mark.parametrize(
    ("changes", "leaf", "label"),
    [
        ({"bbox_width": 1847.5, "total_angle": 10.09913}, 4, "shape"),
        ({"bbox_width": 1847.5, "total_angle": -20}, 4, "shape"),
        ({"bbox_width": 1847.5, "total_angle": 10.09914}, 5, "text"),
        ({"distance_from_last": 2553.684, "time_to_next": 660.8878}, 12, "shape"),
        ({"distance_from_last": 2553.684, "time_to_next": 660.8877}, 13, "text"),
        ({"distance_to_next": 1646.576, "speed_to_next": 3.18415, "ink_inside": 52}, 56, "shape"),
        ({"distance_to_next": 1646.576, "ink_inside": 51, "perimeter_to_area": 25.3187}, 114, "shape"),
        ({"distance_to_next": 1646.576, "perimeter_to_area": 25.31871}, 115, "text"),
        ({"distance_to_next": 1646.576, "speed_to_next": 3.18416}, 29, "text"),
        ({"bbox_width": 1847.4, "distance_from_last": 2553.683, "distance_to_next": 1646.575}, 15, "text"),
    ],
)
def test_every_leaf_of_version_1_is_reached_at_the_exact_thresholds(changes, leaf, label):
    path, found = route(VERSION_1, TABLE_23_TEXT | changes)
    assert (path[-1], found) == (leaf, label)


@pytest.mark.parametrize(
    ("changes", "leaf", "label"),
    [
        ({"distance_from_last": 1842.821, "time_to_next": 645.9118}, 4, "shape"),
        ({"distance_from_last": 1842.821, "time_to_next": 645.9117, "bbox_width": 1861}, 10, "shape"),
        ({"distance_from_last": 1842.821, "time_to_next": 645.9117, "bbox_width": 1860.9}, 11, "text"),
        ({"speed_from_last": 0.181591}, 6, "shape"),
        ({"bbox_width": 1680, "polyline_cusps": 4}, 28, "shape"),
        ({"bbox_width": 1680, "polyline_cusps": 5}, 29, "text"),
        ({"distance_from_last": 1842.82, "speed_from_last": 0.1815911, "bbox_width": 1679.9}, 15, "text"),
    ],
)
def test_every_leaf_of_version_2_is_reached_at_the_exact_thresholds(changes, leaf, label):
    path, found = route(VERSION_2, TABLE_27_TEXT | changes)
    assert (path[-1], found) == (leaf, label)


@pytest.mark.parametrize("tree", [VERSION_1, VERSION_2])
def test_each_published_node_holds_the_strokes_of_its_two_children(tree):
    for number, node in tree.items():
        if node.splits:
            yes, no = tree[2 * number], tree[2 * number + 1]
            assert (node.shape, node.text) == (yes.shape + no.shape, yes.text + no.text)


def test_the_accuracy_at_each_node_of_version_1_is_that_of_table_22():
    found = {row[1]: (row[4], row[6]) for row in node_accuracy(VERSION_1)[1]}
    assert found == {
        "Bounding box width": ("85%", "86%"),
        "Distance from last stroke": ("71%", "90%"),
        "Distance to next stroke": ("39%", "94%"),
        "Time till next stroke": ("89%", "82%"),
        "Speed to next stroke": ("63%", "93%"),
        "Total angle": ("94%", "97%"),
        "Perimeter to area": ("79%", "88%"),
        "Ink inside": ("88%", "64%"),
    }


def paths(name, page):
    return [load_divider(name).explain(page, index)["nodes"] for index in range(len(page.strokes))]


def dash(x, began=None):
    return stroke([(x, 0), (x + 100, 0)], t=None if began is None else [began, began + 50])


def test_version_1_routes_first_last_only_and_untimed_strokes_by_the_inferred_rule():
    assert paths("patel-v1", page_of(dash(0, 0))) == [[1, 3, 7, 14, 28, 57, 114]]
    assert paths("patel-v1", page_of(dash(0, 0), dash(200, 100), dash(9000, 200))) == [
        [1, 3, 7, 15],
        [1, 3, 7, 14, 29],
        [1, 3, 6, 12],
    ]
    assert paths("patel-v1", page_of(dash(0), dash(9000), dash(9200)))[:2] == [
        [1, 3, 7, 14, 28, 57, 114],
        [1, 3, 6, 12],
    ]


def test_version_2_takes_substitutes_for_the_first_and_last_stroke_and_says_so():
    page = page_of(dash(0, 0), dash(200, 100), dash(9000, 200))
    assert paths("patel-v2", page) == [[1, 2, 5, 11], [1, 3, 7, 15], [1, 2, 4]]
    assert (
        "a substitute, since there is no last stroke" in load_divider("patel-v2").explain(page, 0)["path"][0]
    )


@pytest.mark.parametrize(("grouping", "live"), [("single", False), ("single", True), ("close", False)])
def test_version_2_refuses_ink_without_times_and_says_why(grouping, live):
    with pytest.raises(InkError, match=r"stroke 1 has no times.*time and speed between strokes"):
        divide(page_of(dash(0, 0), dash(200)), load_divider("patel-v2"), grouping, live)


def test_a_published_tree_judges_a_group_as_one_large_stroke():
    # Each part of the line is narrow enough for a letter, and the whole is not.
    page = page_of(*(stroke([(x, 0), (x + 900, 0)]) for x in (0, 1000, 2000)), [(3100, 0)])
    divider = load_divider("patel-v1")
    assert [each.predicted for each in divide(page, divider).strokes[:3]] == ["text"] * 3
    assert [each.predicted for each in divide(page, divider, "close").strokes[:3]] == ["shape"] * 3
    assert divider.explain_group(page, group_strokes(page, "close"), 1)["nodes"] == [1, 2, 4]


def test_an_explanation_lights_the_path_and_puts_each_step_in_words():
    explanation = load_divider("patel-v1").explain(page_of(RECTANGLE), 0)
    nodes = ElementTree.fromstring(explanation["svg"])
    assert {int(node.get("data-node")) for node in nodes} == VERSION_1.keys()
    assert [node.get("data-node") for node in nodes if node.get("class") == "lit"] == ["1", "2", "4"]
    assert explanation["path"] == [
        "Bounding box width ≥ 1847.5 HIMETRIC? Yes: it is 4000 HIMETRIC.",
        "Total angle < 10.099 rad? Yes: it is -4.7124 rad.",
        "Shape, like 257 of the 272 training strokes that ended here.",
    ]


def test_version_1_has_its_documented_error_on_real_flowcharts(shared):
    pages = read_pages(shared / "corpus/mixed/flowcharts.dev.jsonl.gz")
    counts = total(tally(page, load_divider("patel-v1").divide(page) >= 0.5) for page in pages)
    assert counts.error == pytest.approx(0.204, abs=0.001)
