from itertools import combinations

import numpy as np
import pytest

from strokewise.divide.grouping import GROUPINGS, group_strokes
from strokewise.ink import InkError, Page, overlaps
from strokewise.ink.overlaps import overlapping_pairs
from tests.unit.thesis.figures import RECTANGLE, features, features_of, page_of, polygon

COUNTS = (
    "self_intersections",
    "other_intersections",
    "total_intersections",
    "other_strokes_crossed",
    "total_strokes_crossed",
)


def counts(page):
    return [tuple(found[name] for name in COUNTS) for found in features(page)]


def test_a_five_pointed_star_crosses_itself_five_times_and_meets_its_start():
    found = features_of(polygon(5, 1000, turns=2)[::2])
    assert (found["self_intersections"], found["ends_meet"], found["other_self_intersections"]) == (6, 1, 5)


def test_self_intersections_are_subtracted_once_from_those_with_other_strokes():
    loop = [(0, 0), (1000, 1000), (1000, 0), (0, 1000)]
    line = [(-50, 100), (1500, 100)]
    assert counts(page_of(loop, line, [(5000, 0), (5000, 90)])) == [
        (1, 3, 4, 1, 2),
        (0, 3, 3, 1, 1),
        (0,) * 5,
    ]


def test_a_crossing_at_a_sample_of_both_strokes_counts_once_even_if_the_sample_repeats():
    page = page_of([(-9, 0), (0, 0), (0, 0), (9, 0)], [(0, -9), (0, 0), (0, 9)])
    assert counts(page) == [(0, 1, 1, 1, 1)] * 2


@pytest.mark.parametrize("stem", [[(0, 9), (0, 0)], [(0, 0), (0, 9)], [(0, -9), (0, 0)], [(0, 0), (0, -9)]])
def test_a_stroke_that_just_touches_another_meets_it_from_any_side(stem):
    assert counts(page_of([(-9, 0), (9, 0)], stem)) == [(0, 1, 1, 1, 1)] * 2


def test_a_dense_weave_has_a_crossing_for_every_warp_and_weft():
    lines = 150
    weft = np.array([(x, row) for row in range(lines) for x in range(-1, lines + 1)[:: (-1) ** row]], float)
    across, _ = counts(page_of(weft, weft[:, ::-1]))
    assert across[:2] == (0, lines * lines)


def test_overlapping_boxes_are_those_that_comparing_all_pairs_finds():
    rng = np.random.default_rng(0)
    for count in (0, 1, 2, 33, 67, 300):
        corners = rng.integers(0, 100, (count, 2))
        boxes = np.hstack((corners, corners + rng.geometric(0.15, (count, 2)) - 1)).astype(float)
        rows = boxes.tolist()
        expected = [
            (i, j)
            for (i, a), (j, b) in combinations(enumerate(rows), 2)
            if a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]
        ]
        assert (
            sorted(pair for a, b in overlapping_pairs(boxes) for pair in zip(a, b, strict=True)) == expected
        )


def test_the_boxes_compared_grow_in_step_with_their_number_whatever_their_order(monkeypatch):
    compared = []
    descend = overlaps._descend
    monkeypatch.setattr(
        overlaps, "_descend", lambda levels, a, b: compared.append(len(a)) or descend(levels, a, b)
    )
    corners = np.random.default_rng(0).uniform(0, 200, (20_000, 2))
    list(overlapping_pairs(np.hstack((corners, corners + 1))))
    assert sum(compared) < 50 * len(corners)


def test_ink_past_the_limit_of_overlaps_is_refused(monkeypatch):
    monkeypatch.setattr(overlaps, "MOST_OVERLAPS", 1000)
    with pytest.raises(InkError, match="too dense"):
        features_of(np.random.default_rng(0).uniform(0, 1000, (200, 2)))


def test_the_rectangle_of_figure_28_makes_four_three_and_one_groups():
    top, right = [(0, 0), (4100, 0)], [(4000, -100), (4000, 3000)]
    bottom, left = [(3900, 3000), (0, 3000)], [(0, 2900), (0, 100)]
    page = page_of(top, right, bottom, left)
    assert [group_strokes(page, grouping) for grouping in GROUPINGS] == [
        [[0], [1], [2], [3]],
        [[0, 1], [2], [3]],
        [[0, 1, 2, 3]],
    ]


def test_ends_are_close_within_a_millimetre_and_a_half():
    page = page_of(RECTANGLE, [(-100, -100), (-900, -900)], [(-1010, -1010), (-2000, -2000)])
    assert group_strokes(page, "close") == [[0, 1], [2]]


def test_a_chain_drawn_in_any_order_is_one_group():
    links = [[(900 * k, 100 * (k % 2)), (900 * k + 2000, 100 - 100 * (k % 2))] for k in range(200)]
    page = page_of(*(links[k] for k in np.random.default_rng(0).permutation(200)))
    assert group_strokes(page, "intersecting") == [list(range(200))]


@pytest.mark.parametrize("grouping", GROUPINGS)
def test_an_empty_page_and_a_dot_can_be_grouped(grouping):
    assert group_strokes(Page(), grouping) == []
    assert group_strokes(page_of([(1, 1)]), grouping) == [[0]]


def test_an_unknown_grouping_is_refused_with_the_choices():
    with pytest.raises(InkError, match="single, intersecting, close"):
        group_strokes(Page(), "near")
