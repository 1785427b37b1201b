import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from strokewise.features.thesis import FEATURES, NUMERIC, measure, stroke_values
from strokewise.ink import Page
from strokewise.ink.geometry import convex_hull, polygon_area, resample
from strokewise.study.sketches import draw
from tests.unit.thesis.figures import RECTANGLE, features, features_of, page_of, polygon, stroke


def assert_has(found, **expected):
    assert {name: found[name] for name in expected} == approx(expected, abs=1e-6, nan_ok=True)


def test_the_features_are_numbered_1_to_46_and_have_distinct_names():
    assert [feature.number for feature in FEATURES] == list(range(1, 47))
    assert len({feature.name for feature in FEATURES}) == 46


def test_a_rectangle_has_its_known_sizes():
    assert_has(
        features_of(RECTANGLE),
        length=14000,
        bbox_width=4000,
        bbox_height=3000,
        bbox_area=12e6,
        bbox_diagonal=5000,
        ink_inside=5,
        first_to_last=0,
        length_to_diagonal=2.8,
        perimeter_to_area=12e6 / 14000,
        hull_area_ratio=1,
        rectangle_ratio=4 / 3,
        width_to_height=4 / 3,
    )


def test_a_clockwise_rectangle_turns_three_negative_right_angles():
    assert_has(
        features_of(RECTANGLE),
        total_angle=-1.5 * math.pi,
        absolute_angle=1.5 * math.pi,
        squared_angle=0.75 * math.pi**2,
        bbox_angle=math.atan(0.75),
        initial_cos=0.8,
        initial_sin=0.6,
        first_to_last_cos=math.sqrt(0.5),
        first_to_last_sin=math.sqrt(0.5),
    )


def test_a_tilted_rectangle_keeps_its_enclosing_rectangle_and_its_angles():
    for angle in np.linspace(0.1, 6.2, 25):
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        found = features_of(np.array(RECTANGLE) @ turn)
        assert_has(found, hull_area_ratio=1, rectangle_ratio=4 / 3, total_angle=-1.5 * math.pi)


def test_the_enclosing_rectangle_is_the_smallest_at_any_slope():
    rng = np.random.default_rng(1)
    clouds = [rng.integers(0, 9, (size, 2)) * [300.0, 100.0] for size in rng.integers(6, 30, 60)]
    for points, found in zip(clouds, features(page_of(*clouds)), strict=True):
        z = points @ [1, 1j]
        turned = z * np.exp(-1j * np.angle(z[:, None] - z).reshape(-1, 1))
        least = (np.ptp(turned.real, axis=1) * np.ptp(turned.imag, axis=1)).min()
        assert found["hull_area_ratio"] == approx(polygon_area(convex_hull(points)) / least)


def test_a_circle_turns_once_and_has_no_corner():
    found = features_of(polygon(360, 1000))
    assert_has(found, total_angle=math.radians(359), ends_meet=1, polyline_cusps=2, bezier_cusps=2)
    assert found["perimeter_to_area"] == approx(500, rel=1e-3)
    assert found["hull_area_ratio"] == approx(math.pi / 4, rel=1e-3)


def test_a_turn_sharper_than_a_right_angle_changes_sign_as_atan_does():
    assert features_of([(0, 0), (100, 0), (200, -100)])["total_angle"] == approx(math.pi / 4)
    assert features_of([(0, 0), (100, 0), (0, -100)])["total_angle"] == approx(-math.pi / 4)


def test_first_to_last_is_a_share_of_the_length():
    found = features_of([(0, 0), (300, 0), (300, 400)])
    assert_has(found, first_to_last=5 / 7, first_to_last_cos=0.6, first_to_last_sin=0.8, ends_meet=0)


@pytest.mark.parametrize("samples", [None, 200, 2000])
def test_cusps_are_the_ends_and_the_corners_at_any_sampling_rate(samples):
    def sampled(corners):
        return resample(np.array(corners, float), samples) if samples else corners

    assert_has(features_of(sampled(RECTANGLE)), polyline_cusps=5, bezier_cusps=5)
    assert_has(features_of(sampled(polygon(6, 1000))), polyline_cusps=7, bezier_cusps=2)


def test_pressure_minima_leave_out_the_ends_and_count_a_flat_dip_once():
    pressure = [0.1, 0.5, 0.3, 0.3, 0.6, 0.4, 0.7, 0.3]
    found = features_of(stroke([(x, 0) for x in range(8)], pressure=pressure))
    assert_has(found, max_pressure=0.7, min_pressure=0.1, mean_pressure=0.4, pressure_minima=2)


def test_a_fall_in_one_stroke_and_a_rise_in_the_next_are_no_minimum():
    line = [(0, 0), (9, 0)]
    page = page_of(stroke(line, pressure=[0.5, 0.1]), stroke(line, pressure=[0.1, 0.5]))
    assert [found["pressure_minima"] for found in features(page)] == [0, 0]


def test_speeds_skip_steps_in_which_the_clock_stands_still():
    found = features_of(stroke([(0, 0), (100, 0), (150, 0), (450, 0)], t=[5, 15, 15, 25]))
    assert_has(found, duration=20, max_speed=30, min_speed=10, mean_speed=20)


def test_speed_minima_work_on_distances_and_need_no_times():
    fast, slow, slowish = [100] * 8, [5] * 8, [40] * 8
    x = np.cumsum([0, *slow, *fast, *slow, *fast, *slowish, *fast, *slow, *fast, *slow])
    assert features_of(np.column_stack((x, 0 * x)))["speed_minima"] == 2


def test_jumps_run_from_pen_up_to_pen_down_and_are_missing_at_the_page_ends():
    page = page_of(stroke([(0, 0), (100, 0)], t=[0, 900]), stroke([(400, 400), (0, 900)], t=[1150, 1400]))
    first, last = features(page)
    assert_has(first, distance_to_next=500, time_to_next=250, speed_to_next=2, distance_from_last=math.nan)
    assert_has(last, distance_from_last=500, time_from_last=250, speed_from_last=2, time_to_next=math.nan)


def test_strokes_that_overlap_in_time_have_no_pause_and_a_finite_speed():
    page = page_of(stroke([(0, 0), (100, 0)], t=[0, 900]), stroke([(400, 400)], t=[800]))
    assert_has(features(page)[0], time_to_next=0, speed_to_next=500)


def test_substitutes_stand_only_where_there_is_no_neighbour():
    names = ["distance_from_last", "speed_from_last", "time_to_next"]
    found = measure(page_of([(0, 0)], [(3, 4)]), names, substitute=True)
    np.testing.assert_array_equal(found, [[1e6, -1e6, np.nan], [5, np.nan, 1e6]])


@pytest.mark.parametrize("points", [[(7, 7)], [(7, 7)] * 9, [(0, 0), (0, 50)], [(0, 0), (50, 0), (0, 0)]])
def test_only_features_that_need_more_than_points_are_missing_for_dots_and_lines(points):
    found = features_of(points)
    assert {name for name, value in found.items() if not math.isfinite(value)} == {
        name for name, feature in NUMERIC.items() if feature.can_be_missing
    }


def test_an_empty_page_has_no_rows():
    assert measure(Page(), list(NUMERIC)).shape == (0, 45)
    assert stroke_values(Page()) == []


def test_sizes_are_those_on_the_screen_when_the_stroke_was_drawn():
    page = replace(page_of([(0, 0), (40, 30)], [(40, 70), (40, 80)]), units_per_mm=4)
    assert_has(features(page)[0], length=1250, distance_to_next=1000)
    page.strokes[0].zoom = 2
    assert_has(features(page)[0], length=2500, distance_to_next=2000)


def test_a_stroke_measured_alone_has_its_row_of_the_whole_page():
    page = draw("flowchart", np.random.default_rng(0))
    for index, row in enumerate(stroke_values(page)):
        assert stroke_values(page, index)[0] == approx(row)


def test_features_45_and_46_are_missing_until_a_reader_is_given():
    def read(strokes):
        return SimpleNamespace(text="x" * len(strokes[0].points), confidence=0.25)

    page = page_of([(0, 0)], RECTANGLE)
    assert stroke_values(page)[1][-2:] == [None, None]
    assert stroke_values(page, read=read)[1][-2:] == [0.25, "xxxxx"]
    assert stroke_values(page, 1, read)[0][-2:] == [0.25, "xxxxx"]


def test_a_group_has_the_features_of_table_31():
    top = stroke([(0, 0), (4000, 0), (4000, 3000)], t=[0, 10, 20])
    bottom = stroke([(4000, 3000), (0, 3000), (0, 0)], t=[500, 510, 520])
    label = stroke([(0, 600), (10, 600)], t=[820, 830])
    table = measure(page_of(top, bottom, label), list(NUMERIC), groups=[[0, 1], [2]])
    box, after = (dict(zip(NUMERIC, row, strict=True)) for row in table)
    assert_has(box, bbox_width=4000, ink_inside=6, perimeter_to_area=12e6 / 14000, total_angle=-math.pi)
    assert_has(
        box, polyline_cusps=6, length_to_diagonal=2.8, time_to_next=300, distance_to_next=600, speed_to_next=2
    )
    assert_has(after, distance_from_last=600, speed_from_last=2)
