"""An edit recomputes only what it can affect, and gives what dividing afresh gives."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from strokewise.divide import load_divider
from strokewise.divide.network import Network
from strokewise.features.neighbours import WINDOW
from strokewise.ink import Page, Stroke, finish
from strokewise.study.sketches import draw


def sketches(count, rng, spacing=300):
    """At least `count` strokes of overlapping diagrams in a row."""
    strokes, left = [], 0
    while len(strokes) < count:
        page = draw(rng.choice(["flowchart", "table", "mind-map", "chart"]), rng)
        strokes += [replace(stroke, points=stroke.points + np.array([left, 0])) for stroke in page.strokes]
        left += spacing
    return strokes[:count]


def edited(strokes, spare, rng):
    strokes = list(strokes)
    at, many = rng.integers(len(strokes) + 1), rng.choice([1, 1, 3, 40])
    match rng.integers(7):
        case 0 | 1:
            strokes += islice(spare, many)
        case 2:
            del strokes[at : at + many]
        case 3:
            strokes[at:at] = islice(spare, many)
        case 4:
            shift = rng.normal(0, 80, 2)
            strokes[at : at + many] = [replace(s, points=s.points + shift) for s in strokes[at : at + many]]
        case 5:
            strokes = strokes[:at] + strokes[at + many :] + strokes[at : at + many]
        case 6:
            del strokes[-many:]
    return strokes


@pytest.mark.parametrize(("seed", "count"), [(0, 0), (1, 5), (2, 60), (3, 2 * WINDOW + 100)])
def test_any_run_of_edits_ends_as_dividing_afresh_does(seed, count):
    rng = np.random.default_rng(seed)
    divider = load_divider()
    follower = divider.follow()
    strokes, spare = sketches(count, rng, spacing=40), iter(sketches(1200, rng, spacing=20))
    for _ in range(25):
        page = Page(strokes)
        if rng.random() < 0.25:
            list(islice(follower(page), rng.integers(1, 12)))  # dropped part-way
        else:
            assert finish(follower(page)) == pytest.approx(divider.divide(page), abs=1e-9)
        strokes = edited(strokes, spare, rng)


def test_a_new_scale_for_the_page_is_taken_up():
    divider, page = load_divider(), draw("chart", np.random.default_rng(0))
    follower = divider.follow()
    finish(follower(page))
    page = replace(page, units_per_mm=0.2)
    assert finish(follower(page)) == pytest.approx(divider.divide(page), abs=1e-9)


@pytest.mark.parametrize("edit", [lambda s: s, lambda s: s[:700] + s[701:-1]], ids=["add", "erase"])
def test_one_edit_to_a_large_page_measures_only_a_few_strokes_again(monkeypatch, edit):
    strokes = sketches(1500, np.random.default_rng(0), spacing=700)
    follower = load_divider().follow()
    finish(follower(Page(strokes[:-1])))
    counts, verdict = [], Network.verdict
    monkeypatch.setattr(
        Network, "verdict", lambda self, state: counts.append(len(state)) or verdict(self, state)
    )
    finish(follower(Page(edit(strokes))))
    assert 0 < sum(counts) < 200


def test_the_answer_at_pen_up_is_that_of_the_page_so_far():
    divider, page = load_divider(), draw("check-boxes", np.random.default_rng(0))
    so_far = [divider.divide(Page(page.strokes[: end + 1]))[-1] for end in range(len(page.strokes))]
    assert divider.at_pen_up(page) == pytest.approx(so_far, abs=1e-9)


def test_ink_beyond_the_reach_changes_nothing():
    divider, page = load_divider(), draw("flowchart", np.random.default_rng(0))
    far = Stroke(999, np.array([[90_000.0, 0], [90_400, 300]]))
    with_far = divider.divide(Page([*page.strokes, far]))
    assert with_far[:-1] == pytest.approx(divider.divide(page), abs=1e-9)


def test_a_large_page_reports_its_progress():
    shares = list(load_divider().follow()(Page(sketches(600, np.random.default_rng(0)))))
    assert len(shares) > 10
    assert shares == sorted(shares)
    assert shares[-1] == 1
