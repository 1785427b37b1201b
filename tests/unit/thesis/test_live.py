from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from strokewise.divide import divide, load_divider
from strokewise.divide.grouping import GROUPINGS
from strokewise.divide.thesis import NAMES
from strokewise.features.thesis import NUMERIC, following, measure, measuring
from strokewise.features.thesis.following import FollowedFeatures
from strokewise.ink import Page, finish
from strokewise.study.sketches import draw


def sketch(name="flowchart"):
    return draw(name, np.random.default_rng(3))


def edits(page, count=25):
    """The page as strokes are added, erased, moved and put back, and as the screen is calibrated."""
    rng = np.random.default_rng(0)
    strokes, spare = page.strokes[:30], page.strokes[30:]
    for step in range(count):
        strokes, place = list(strokes), rng.choice([0, len(strokes) - 1, rng.integers(len(strokes))])
        match step % 4:
            case 0:
                strokes.append(spare.pop(0))
            case 1:
                spare.append(strokes.pop(place))
            case 2:
                target = strokes[rng.integers(len(strokes))].points[0] - strokes[place].points.mean(axis=0)
                strokes[place] = replace(strokes[place], points=strokes[place].points + target)
            case 3:
                strokes.insert(place, spare.pop())
        yield replace(page, strokes=strokes, units_per_mm=page.units_per_mm * (1 + step // 20))
    yield Page()
    yield page


@pytest.mark.parametrize("substitute", [False, True])
def test_followed_features_equal_those_measured_afresh_after_every_edit(substitute):
    followed = FollowedFeatures(list(NUMERIC), substitute=substitute)
    for page in edits(sketch("table")):
        assert_allclose(finish(followed.update(page)), measure(page, list(NUMERIC), substitute=substitute))


@pytest.mark.parametrize("substitute", [False, True])
def test_live_features_are_those_of_the_page_cut_off_after_each_stroke(substitute):
    page = sketch("check-boxes")
    cuts = (replace(page, strokes=page.strokes[: end + 1]) for end in range(len(page.strokes)))
    expected = [measure(cut, list(NUMERIC), substitute=substitute)[-1] for cut in cuts]
    assert_allclose(measure(page, list(NUMERIC), live=True, substitute=substitute), expected)


@pytest.mark.parametrize("name", NAMES)
def test_a_followed_page_is_divided_as_it_would_be_afresh(name):
    divider = load_divider(name)
    follower = divider.follow()
    for page in edits(sketch()):
        assert_allclose(finish(follower(page)), divider.divide(page), atol=1e-9)


@pytest.mark.parametrize("name", NAMES)
def test_answers_at_pen_up_are_those_of_the_page_cut_off_there(name):
    divider, page = load_divider(name), sketch("button")
    cuts = (replace(page, strokes=page.strokes[: end + 1]) for end in range(len(page.strokes)))
    assert_allclose(divider.at_pen_up(page), [divider.divide(cut)[-1] for cut in cuts], atol=1e-9)


@pytest.mark.parametrize("name", NAMES)
def test_a_new_stroke_has_only_itself_and_two_before_it_measured(name, monkeypatch):
    page, follower = sketch(), load_divider(name).follow()
    finish(follower(replace(page, strokes=page.strokes[:-1])))
    measured = []
    monkeypatch.setattr(
        measuring,
        "measure",
        lambda part, *rest, **options: measured.extend(part.strokes) or measure(part, *rest, **options),
    )
    finish(follower(page))
    assert page.strokes[-1] in measured
    assert set(measured) <= set(page.strokes[-3:])


def test_an_update_that_is_abandoned_part_way_leaves_no_trace(monkeypatch):
    monkeypatch.setattr(following, "STROKES_A_STEP", 10)
    page, names = sketch(), ["length", "distance_to_next"]
    followed = FollowedFeatures(names)
    steps = followed.update(page)
    assert next(steps) < next(steps) < 1
    assert_allclose(finish(followed.update(page)), measure(page, names))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("grouping", GROUPINGS)
def test_every_divider_and_grouping_takes_an_empty_page_and_a_lone_dot(name, grouping):
    assert divide(Page(), load_divider(name), grouping).strokes == []
    first = sketch().strokes[0]
    dot = replace(first, points=first.points[:1], t=first.t[:1], pressure=None)
    assert 0 <= divide(Page([dot]), load_divider(name), grouping).strokes[0].p_text <= 1
