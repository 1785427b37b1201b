"""The research panel: choosing, inspecting and comparing dividers, and calibrating the screen."""

from dataclasses import replace
from pathlib import Path

import pytest
from numpy.random import default_rng
from playwright.sync_api import Locator, expect

from strokewise.divide import divide, load_divider
from strokewise.formats import page_to_json
from strokewise.ink import Page
from strokewise.ink.models import dump_model
from strokewise.study.sketches import Hand, draw
from tests.browser.axe import serious_findings
from tests.browser.pad import Pad
from tests.browser.study import arrives_at, button, choose_files, create_study, press, reload, saved, sees

ALL_SHAPES = {"method": "cart", "missing": "surrogates", "nodes": [{"node": 1, "shape": 9, "text": 1}]}


def graph(labelled: bool = False) -> Page:
    page = draw("directed-graph", default_rng(3), hand=Hand())
    return page if labelled else Page([replace(stroke, label=None) for stroke in page.strokes])


def show(pad: Pad, page: Page) -> None:
    pad.page.evaluate("(page) => void strokewise.open(page)", page_to_json(page))


def field(pad: Pad, name: str) -> Locator:
    return pad.page.get_by_role("combobox", name=name, exact=True)


def has_guesses_of(pad: Pad, page: Page, divider: str, grouping: str = "single") -> None:
    expected = [stroke.p_text for stroke in divide(page, load_divider(divider), grouping).strokes]
    pad.page.wait_for_function(
        "(all) => all.every((p, id) => Math.abs(strokewise.sketch.pText(id) - p) < 2e-3)",
        arg=expected,
    )


def tap_stroke(pad: Pad, page: Page, index: int) -> None:
    x, y = page.strokes[index].points[len(page.strokes[index].points) // 2]
    at = pad.page.evaluate("(point) => strokewise.view.toScreen(point)", {"x": x, "y": y})
    pad.tap(at["x"], at["y"])


def test_each_divider_and_grouping_gives_the_command_lines_answers(pad: Pad) -> None:
    page = graph()
    show(pad, page)
    press(pad, "Research")
    for name in ("inkkit", "inkkit-2", "patel-v2", "default", "patel-v1"):
        field(pad, "Divider").select_option(name)
        has_guesses_of(pad, page, name)
    for grouping in ("intersecting", "close"):
        field(pad, "Grouping").select_option(grouping)
        has_guesses_of(pad, page, "patel-v1", grouping)

    press(pad, "Close panel")
    sees(pad, "Divider: patel-v1, close")
    press(pad, "Use the default divider")
    has_guesses_of(pad, page, "default")
    expect(pad.page.locator(".divider-bar")).to_be_hidden()


def test_a_refusal_is_said_plainly_and_offers_the_way_out(pad: Pad) -> None:
    page = Page([replace(stroke, t=None) for stroke in graph().strokes])
    show(pad, page)
    press(pad, "Research")
    field(pad, "Divider").select_option("patel-v2")
    alert = pad.page.get_by_role("alert")
    expect(alert).to_contain_text("patel-v2 cannot divide this sketch")
    expect(alert).to_contain_text("has no times")
    alert.get_by_role("button", name="Use the default divider").click()
    expect(alert).to_have_count(0)
    expect(field(pad, "Divider")).to_have_value("default")


def test_a_model_file_is_remembered_until_forgotten_and_a_bad_one_changes_nothing(
    pad: Pad, tmp_path: Path
) -> None:
    good, bad = tmp_path / "shapes & co.json", tmp_path / "ink.json"
    good.write_bytes(dump_model(ALL_SHAPES))
    bad.write_text('{"strokes": []}')
    show(pad, graph())
    press(pad, "Research")
    choose_files(pad, "Open a model file…", good)
    has_guesses_of(pad, graph(), str(good))
    choose_files(pad, "Open a model file…", bad)
    sees(pad, "ink.json: not a Strokewise model")
    expect(field(pad, "Divider")).to_have_value(good.name)

    field(pad, "Divider").select_option("default")
    reload(pad)
    press(pad.wait_until_ready(), "Research")
    field(pad, "Divider").select_option(good.name)
    has_guesses_of(pad, graph(), str(good))
    press(pad, "Forget it")
    expect(field(pad, "Divider").get_by_role("option")).to_have_count(5)
    has_guesses_of(pad, graph(), "default")


def test_a_tapped_stroke_shows_its_features_and_its_lit_path_or_its_weights(pad: Pad) -> None:
    page = graph()
    show(pad, page)
    press(pad, "Research", "Inspect")
    tap_stroke(pad, page, 0)
    sees(pad, f"Stroke 1 of {len(page.strokes)}")
    heaviest = load_divider().explain(page, 0)["weights"][0]["name"]
    expect(pad.page.locator(".weights li").first).to_contain_text(heaviest)
    rows = pad.page.locator(".features tr")
    expect(rows).to_have_count(46)
    expect(rows.nth(4)).to_contain_text(f"{page.strokes[0].t[-1]:g} ms")
    expect(rows.nth(8)).to_contain_text("missing")
    button(pad, "Read it").first.click()
    expect(button(pad, "Read it")).to_have_count(0)
    expect(rows.nth(44)).not_to_contain_text("missing")
    assert pad.counts()["strokes"] == len(page.strokes)

    press(pad, "Divider")
    field(pad, "Divider").select_option("patel-v1")
    press(pad, "Inspect", "Previous stroke")
    why = load_divider("patel-v1").explain(page, len(page.strokes) - 1)
    expect(pad.page.locator(".research .steps li")).to_have_text(why["path"])
    lit = pad.page.locator(".drawn-tree .lit").evaluate_all(
        "(nodes) => nodes.map((node) => +node.dataset.node)"
    )
    assert sorted(lit) == why["nodes"]

    press(pad, "Close panel")
    expect(pad.page.locator("body")).to_have_attribute("data-tool", "pen")
    expect(pad.page.locator(".research-marks")).to_have_count(0)


def test_comparing_marks_disagreements_and_gives_each_dividers_error(pad: Pad) -> None:
    page = graph(labelled=True)
    ours, theirs = (
        [s.predicted for s in divide(page, load_divider(name)).strokes] for name in ("default", "patel-v1")
    )
    disputed = [index for index, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b]
    truth = [stroke.label for stroke in page.strokes]
    wrong = [sum(map(str.__ne__, answers, truth)) for answers in (ours, theirs)]
    show(pad, page)
    press(pad, "Research", "Compare")
    sees(pad, f"They disagree on {len(disputed)} of {len(truth)} strokes")
    assert pad.page.get_attribute(".research-marks path", "d").count("M") == len(disputed)
    errors = pad.page.locator(".scores tbody tr").nth(1).get_by_role("cell")
    expect(errors).to_have_text([f"{count / len(truth):.1%}" for count in wrong])
    press(pad, "Next disagreement")
    sees(pad, f"default says {ours[disputed[0]]}; patel-v1 says {theirs[disputed[0]]}")

    pad.draw([(150, 700), (300, 720)])
    sees(pad, f"On {len(truth)} labelled strokes of {len(truth) + 1}")
    field(pad, "Compare with").select_option("default")
    sees(pad, "They agree on every stroke")


def test_matching_a_bank_card_sets_the_size_of_new_ink_here_and_in_studies(pad: Pad, tmp_path: Path) -> None:
    pad.draw([(200, 300), (400, 300)])
    press(pad, "Research", "Calibrate the screen")
    pad.page.get_by_role("slider").fill("5.19")
    press(pad, "Larger")
    assert pad.page.locator(".bank-card").bounding_box()["width"] == pytest.approx(85.6 * 5.2, abs=0.1)
    press(pad, "It matches")
    sees(pad, "calibrated: 5.2 pixels")
    scales = pad.page.evaluate(
        "[strokewise.sketch.unitsPerMm, (strokewise.startSketch(), strokewise.sketch.unitsPerMm)]"
    )
    assert scales == [96 / 25.4, 5.2]

    create_study(pad, "One")
    press(pad, "New participant", "Start", "Begin")
    arrives_at(pad, "One")
    pad.draw([(200, 400), (460, 400)])
    press(pad, "Finish")
    (page,) = saved(pad, "Save my sketches", tmp_path / "mine.jsonl")
    start, end = page["strokes"][0]["x"]
    assert (end - start) / page["units_per_mm"] == 50
    assert page["meta"]["calibrated"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_tab_passes_axe(blank: Pad, scheme: str) -> None:
    def check(text: str) -> None:
        sees(pad, text)
        assert serious_findings(pad.page) == []

    blank.page.emulate_media(color_scheme=scheme)
    pad = blank.open()
    show(pad, graph(labelled=True))
    press(pad, "Research", "Inspect", "Next stroke")
    check("What weighed most")
    press(pad, "Compare")
    check("Balanced error")
    field(pad, "Divider").select_option("patel-v2")
    press(pad, "Inspect", "Next stroke")
    check("Its path through the tree")
    press(pad, "Collect")
    check("Open collect mode")
    press(pad, "Divider")
    check("Screen size")
    press(pad, "Calibrate the screen")
    check("Hold a bank card")
