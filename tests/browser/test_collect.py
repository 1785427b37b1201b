"""Collect mode, from a new study to a tree that divides in the page."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
from numpy.random import default_rng
from playwright.sync_api import Browser, expect

from strokewise.divide import divide, load_divider
from strokewise.formats import page_from_json, page_to_json
from strokewise.ink import Json
from strokewise.study.sketches import SKETCHES, Hand, draw
from tests.browser.axe import serious_findings
from tests.browser.pad import TIMEOUT_MS, Pad
from tests.browser.study import (
    arrives_at,
    button,
    choose_files,
    copy,
    create_study,
    press,
    reload,
    roster,
    saved,
    sees,
    to_roster,
)

THIRTEEN = list(SKETCHES)[:13]
LINE = [(300, 400), (400, 420), (500, 400)]
COLOURED_PIXELS = """() => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += Math.abs(data[i] - data[i + 2]) * data[i + 3] > 20000;
    return count;
}"""


@pytest.fixture
def other_device(browser: Browser, browser_context_args: Json, blank: Pad) -> Iterator[Pad]:
    with browser.new_context(**browser_context_args) as context:
        context.set_default_timeout(TIMEOUT_MS)
        yield Pad(context.new_page(), blank.url)


def strokewise(*arguments: object) -> str:
    command = [sys.executable, "-m", "strokewise", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def has_strokes(pad: Pad, count: int) -> None:
    expect(pad.page.locator("body")).to_have_attribute("data-strokes", str(count))


def begin(pad: Pad, first_prompt: str) -> None:
    """From the roster, as a new participant."""
    press(pad, "New participant", "Start", "Begin")
    arrives_at(pad, first_prompt)


def labels(page: Json) -> list[str | None]:
    return [stroke.get("label") for stroke in page["strokes"]]


def write_set(path: Path, pages: list[Json]) -> Path:
    path.write_text("".join(json.dumps(page) + "\n" for page in pages), encoding="utf-8")
    return path


def test_a_collected_set_trains_a_tree_that_then_divides_in_the_page(blank: Pad, tmp_path: Path) -> None:
    pad = blank
    names = ["button", "connector", "radio-text"]
    create_study(pad, "Button\nConnector\nRadio-text")
    press(pad, "New participant")
    truths = []
    for person in range(3):
        press(pad, "Start", "Begin")
        for step, name in enumerate(names):
            sees(pad, f"{step + 1} of 3")
            truths.append(draw(name, default_rng(person), hand=Hand()))
            copy(pad, truths[-1])
            press(pad, "Finish" if step == 2 else "Next")
        press(pad, "Next participant")
    to_roster(pad)

    press(pad, "Label from guesses")
    for place, truth in enumerate(truths):
        sees(pad, f"{place + 1} of 9")
        sees(pad, "Tap a stroke to flip it")
        if truth.meta["diagram"] == "connector":
            press(pad, "Rest: shape")
        press(pad, "Accept")
    sees(pad, "9 of 9 sketches fully labelled")
    study, tree = tmp_path / "study.jsonl", tmp_path / "tree.json"
    pages = saved(pad, "Export the set", study)
    assert [page["meta"]["diagram"] for page in pages] == names * 3
    assert len({page["meta"]["writer"] for page in pages}) == 3
    assert [len(page["strokes"]) for page in pages] == [len(truth.strokes) for truth in truths]
    assert all(stroke["t"] and stroke["pressure"] for page in pages for stroke in page["strokes"])

    strokewise("train", study, "--method", "cart", "-o", tree)
    assert "tree.json" in strokewise("evaluate", study, "--divider", tree)

    pad.open()
    press(pad, "Research")
    choose_files(pad, "Open a model file…", tree)
    expect(pad.page.get_by_role("combobox", name="Divider")).to_have_value("tree.json")
    reload(pad)
    pad.wait_until_ready()
    sees(pad, "Divider: tree.json")
    fresh = draw("button", default_rng(9), hand=Hand())
    copy(pad, fresh)
    pad.wait_for_colours(len(fresh.strokes))
    # Calls wait for the ink to be divided, so after this one every colour is final.
    shown = pad.page.evaluate(
        """async () => {
            await strokewise.engine.call("research.inspect", { stroke: strokewise.sketch.strokes[0].id });
            return strokewise.sketch.toPage();
        }"""
    )
    expected = divide(page_from_json(shown), load_divider(tree)).strokes
    assert [stroke["p_text"] for stroke in shown["strokes"]] == [stroke.p_text for stroke in expected]
    assert {stroke.predicted for stroke in expected} == {"text", "shape"}


def test_the_thirteen_diagrams_each_come_with_an_example_after_a_practice_page(
    blank: Pad, tmp_path: Path
) -> None:
    create_study(blank)
    press(blank, "New participant", "Start")
    arrives_at(blank, "Practice")
    blank.draw(LINE)
    press(blank, "Begin")
    for step in range(13):
        sees(blank, f"{step + 1} of 13")
        expect(blank.page.get_by_role("img", name="Example:")).to_be_visible()
        blank.draw(LINE)
        press(blank, "Finish" if step == 12 else "Next")
    pages = saved(blank, "Save my sketches", tmp_path / "mine.jsonl")
    assert [(page["meta"]["diagram"], len(page["strokes"])) for page in pages] == [
        (name, 1) for name in THIRTEEN
    ]


def test_participants_draw_plain_ink_at_one_zoom_without_python(blank: Pad, server, tmp_path: Path) -> None:
    create_study(blank, "One")
    begin(blank, "One")
    blank.draw(LINE)
    blank.page.mouse.wheel(0, 300)
    blank.pinch([(600, 500), (700, 500)], [(500, 500), (900, 500)])
    blank.draw(LINE)
    has_strokes(blank, 2)
    assert blank.page.evaluate(COLOURED_PIXELS) == 0
    press(blank, "Finish")
    first, second = saved(blank, "Save my sketches", tmp_path / "mine.jsonl")[0]["strokes"]
    assert (first["x"], first["y"]) == (second["x"], second["y"])
    assert not [path for path in server.requests if "python/" in path]


def test_a_participant_can_undo_start_again_skip_and_go_back(blank: Pad, tmp_path: Path) -> None:
    create_study(blank, "One\nTwo\nThree")
    begin(blank, "One")
    expect(button(blank, "Next")).to_be_disabled()
    blank.draw(LINE)
    blank.draw(LINE)
    press(blank, "Start again")
    has_strokes(blank, 0)
    press(blank, "Undo")
    has_strokes(blank, 2)
    press(blank, "Next")
    arrives_at(blank, "Two")
    press(blank, "Back")
    arrives_at(blank, "One")
    has_strokes(blank, 2)
    press(blank, "Start again")
    blank.draw([(200, 300), (250, 500)])
    press(blank, "Next", "Skip")
    arrives_at(blank, "Three")
    press(blank, "Skip")
    (page,) = saved(blank, "Save my sketches", tmp_path / "mine.jsonl")
    assert [stroke["x"] for stroke in page["strokes"]] == [[200, 250]]


def test_a_reload_or_a_closed_tab_loses_nothing_and_the_roster_resumes(blank: Pad, context) -> None:
    create_study(blank, "One\nTwo")
    at_roster = blank.page.wait_for_function("location.hash.includes('roster') && location.href").json_value()
    begin(blank, "One")
    blank.draw(LINE)
    press(blank, "Next")
    arrives_at(blank, "Two")
    blank.draw(LINE)
    reload(blank)
    arrives_at(blank, "Two")
    has_strokes(blank, 1)
    blank.draw(LINE)
    blank.page.wait_for_selector("body[data-saved=true]", state="attached")
    blank.page.close()

    again = Pad(context.new_page(), blank.url).open(at_roster, ready=False)
    expect(roster(again)).to_contain_text(["2 of 2"])
    again.page.get_by_role("button", name="Resume P01").click()
    arrives_at(again, "Two")
    has_strokes(again, 2)


def test_two_tabs_on_one_participant_keep_each_others_strokes(blank: Pad, context) -> None:
    create_study(blank, "One")
    begin(blank, "One")
    second = Pad(context.new_page(), blank.url).open(blank.page.url, ready=False)
    arrives_at(second, "One")
    second.draw(LINE)
    has_strokes(blank, 1)
    blank.draw(LINE)
    has_strokes(second, 2)


def test_a_participant_sees_and_saves_nobody_elses_ink(blank: Pad, tmp_path: Path) -> None:
    create_study(blank, "One")
    press(blank, "Set a PIN")
    blank.page.get_by_role("textbox").fill("2468")
    press(blank, "Save")
    sees(blank, "A PIN is needed")
    entries = blank.page.evaluate("history.length")
    begin(blank, "One")
    blank.draw(LINE)
    press(blank, "Finish", "Next participant", "Start", "Begin")
    arrives_at(blank, "One")
    has_strokes(blank, 0)
    blank.draw(LINE)
    press(blank, "Finish")
    (page,) = saved(blank, "Save my sketches", tmp_path / "mine.jsonl")
    assert page["meta"]["writer"].startswith("P02-")
    assert blank.page.evaluate("history.length") == entries

    for pin, then in (("1111", "That is not the PIN"), ("2468", "New participant")):
        arrives_at(blank, "Thank you")
        press(blank, "For the researcher")
        blank.page.get_by_role("textbox").fill(pin)
        press(blank, "Open the roster")
        sees(blank, then)


def test_a_link_takes_a_list_to_another_device_whose_file_then_merges(
    blank: Pad, other_device: Pad, tmp_path: Path
) -> None:
    markup = '<img src="x"> & 日本語'
    create_study(blank, f"{markup}: Draw <b>this</b>: slowly", name=markup)
    begin(blank, markup)
    blank.draw(LINE)
    to_roster(blank)
    press(blank, "Share the study")
    link = blank.page.get_by_role("textbox", name="Link").input_value()
    press(blank, "Close")

    other_device.open(link[:-20], ready=False)
    sees(other_device, "cut short")
    other_device.open(link, ready=False)
    arrives_at(other_device, markup)
    press(other_device, "Start", "Begin")
    sees(other_device, "Draw <b>this</b>: slowly")
    has_strokes(other_device, 0)
    other_device.draw(LINE)
    press(other_device, "Finish")
    theirs = saved(other_device, "Save my sketches", tmp_path / "theirs.jsonl")

    for outcome in ("1 new", "1 already here"):
        choose_files(blank, "Merge files…", tmp_path / "theirs.jsonl")
        sees(blank, outcome)
        expect(roster(blank)).to_contain_text(["P01-", "P01-"])
    merged = saved(blank, "Export the set", tmp_path / "all.jsonl")
    assert len(merged) == 2
    assert theirs[0] in merged


def test_merging_keeps_the_later_drawing_and_the_labels_of_both_copies(blank: Pad, tmp_path: Path) -> None:
    def sketch(writer: str, x: int, marks: list[str | None], **when: str) -> Json:
        strokes = [{"x": [x], "y": [y]} | ({"label": mark} if mark else {}) for y, mark in enumerate(marks)]
        return {"meta": {"writer": writer, "diagram": "one", "study": study, **when}, "strokes": strokes}

    create_study(blank, "One")
    sees(blank, "New participant")
    study = re.search(r"study=(\w+)", blank.page.url)[1]
    first = [
        sketch("a", 1, ["text", "text", None], labelled="2001"),
        sketch("b", 1, [None], drawn="2001"),
        sketch("c", 1, [None], drawn="2002"),
        sketch("d", 1, ["shape"], drawn="2001", labelled="2003"),
    ]
    second = [
        sketch("a", 1, [None, "shape", "shape"], labelled="2002"),
        sketch("b", 2, [None], drawn="2002"),
        sketch("c", 2, [None], drawn="2001"),
        sketch("d", 1, [None, None], drawn="2002"),
        {"strokes": [{"x": [0], "y": [0]}]},
    ]
    choose_files(blank, "Merge files…", write_set(tmp_path / "first.jsonl", first))
    sees(blank, "4 new")

    (tmp_path / "broken.jsonl").write_text('{"strokes": [{"x": [1, 2], "y": [1]}]}\n')
    choose_files(
        blank, "Merge files…", write_set(tmp_path / "second.jsonl", second), tmp_path / "broken.jsonl"
    )
    sees(blank, "unequal length")
    choose_files(blank, "Merge files…", tmp_path / "second.jsonl")
    sees(blank, "3 updated, 1 already here. Left out 1 page")
    a, b, c, resumed = saved(blank, "Export the set", tmp_path / "all.jsonl")
    assert labels(resumed) == ["shape", None]
    assert labels(a) == ["text", "shape", "shape"]
    assert (b["strokes"][0]["x"], c["strokes"][0]["x"]) == ([2], [1])


def test_a_study_of_twenty_people_merges_exports_and_deletes(blank: Pad, tmp_path: Path) -> None:
    pages = [
        page_to_json(draw(name, default_rng(person))) | {"meta": {"writer": f"P{person}", "diagram": name}}
        for person in range(1, 21)
        for name in THIRTEEN
    ]
    create_study(blank)
    choose_files(
        blank,
        "Merge files…",
        write_set(tmp_path / "a.jsonl", pages[130:]),
        write_set(tmp_path / "b.jsonl", pages[:130]),
    )
    sees(blank, "260 sketches came from another study")
    press(blank, "Merge")
    expect(roster(blank)).to_contain_text(["13 of 13"] * 20)
    assert len(saved(blank, "Export P7", tmp_path / "one.jsonl")) == 13

    press(blank, "Delete P1", "Cancel", "Delete P1", "Delete")
    expect(roster(blank)).to_have_count(19)
    reload(blank)
    kept = saved(blank, "Export the set", tmp_path / "all.jsonl")
    assert [page["strokes"] for page in kept] == [page["strokes"] for page in pages[13:]]
    press(blank, "Delete the study", "Delete")
    arrives_at(blank, "Collect sketches")
    expect(blank.page.locator(".study-row")).to_have_count(0)


def test_labelling_blind_shows_no_guess_and_outlasts_a_reload(blank: Pad, server, tmp_path: Path) -> None:
    create_study(blank, "One\nTwo")
    begin(blank, "One")
    for y in (300, 400, 500):
        blank.draw([(300, y), (500, y)])
    press(blank, "Next")
    arrives_at(blank, "Two")
    blank.draw(LINE)
    to_roster(blank)
    press(blank, "Label blind")
    sees(blank, "0 of 3 strokes labelled")
    expect(button(blank, "Done")).to_be_disabled()
    paper = blank.page.locator("#canvas").bounding_box()
    middle = np.array([paper["x"] + paper["width"] / 2, paper["y"] + paper["height"] / 2])
    blank.tap(*middle)
    sees(blank, "1 of 3 strokes labelled")
    reload(blank)
    sees(blank, "1 of 3 strokes labelled")
    blank.draw(middle + np.array([(-200, 60), (200, 60), (200, 240), (-200, 240)]))
    sees(blank, "1 selected")
    press(blank, "Shape")
    blank.page.keyboard.press("t")
    press(blank, "Done")
    arrives_at(blank, "Two")
    press(blank, "Delete this sketch", "Delete")

    (page,) = saved(blank, "Export the set", tmp_path / "set.jsonl")
    assert labels(page) == ["text", "shape", "shape"]
    assert page["meta"]["labelling"] == "blind"
    assert not [key for stroke in page["strokes"] for key in stroke if key in ("predicted", "confirmed")]
    assert not [path for path in server.requests if "python/" in path]


def test_guesses_become_labels_only_when_accepted_and_are_marked_so(blank: Pad, tmp_path: Path) -> None:
    create_study(blank, "Button")
    begin(blank, "Button")
    copy(blank, draw("button", default_rng(1), hand=Hand()), every=2)
    to_roster(blank)
    press(blank, "Label from guesses")
    sees(blank, "Tap a stroke to flip it")
    blank.page.wait_for_function(COLOURED_PIXELS)
    press(blank, "Roster")
    (before,) = saved(blank, "Export the set", tmp_path / "before.jsonl")
    assert not any(labels(before))

    press(blank, "Label from guesses", "Accept")
    (after,) = saved(blank, "Export the set", tmp_path / "after.jsonl")
    assert labels(after) == [stroke.predicted for stroke in divide(page_from_json(before)).strokes]
    assert all(stroke["confirmed"] for stroke in after["strokes"])
    assert after["meta"]["labelling"] == "guesses"


@pytest.mark.parametrize(
    "breakage",
    [
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_a_participant_is_told_and_can_still_save_a_file(
    blank: Pad, breakage: str, tmp_path: Path
) -> None:
    blank.page.add_init_script(breakage)
    create_study(blank, "One\nTwo")
    begin(blank, "One")
    blank.draw(LINE)
    press(blank, "Next")
    sees(blank, "storage is full or blocked")
    assert len(saved(blank, "Save a file", tmp_path / "rescued.jsonl")[0]["strokes"]) == 1


@pytest.mark.browser_context_args(service_workers="allow")
def test_a_device_that_has_shown_the_roster_collects_offline(blank: Pad, server) -> None:
    create_study(blank, "One")
    blank.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    server.failing = "."
    reload(blank)
    begin(blank, "One")
    blank.draw(LINE)
    has_strokes(blank, 1)


def test_a_list_that_cannot_be_a_study_says_why(blank: Pad) -> None:
    cases = {
        "": "Choose a set of diagrams",
        "Floor plan\nfloor  PLAN: again": "is in the list twice",
        ": no title": "The title of prompt 1 is missing",
        "\n".join(map(str, range(101))): "at most 100",
    }
    for prompts, message in cases.items():
        create_study(blank, prompts)
        sees(blank, message)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_screen_fits_the_window_and_passes_axe(blank: Pad, scheme: str, width: int) -> None:
    def check(text: str) -> None:
        sees(blank, text)
        assert serious_findings(blank.page) == []
        assert blank.page.evaluate("document.querySelector('.screen').scrollWidth") <= width

    blank.page.emulate_media(color_scheme=scheme)
    blank.page.set_viewport_size({"width": width, "height": 740})
    create_study(blank, "Circle: Draw a circle.")
    press(blank, "New participant")
    check("no wrong answers")
    press(blank, "Start", "Begin")
    check("Draw a circle.")
    blank.draw([(100, 400), (200, 450)])
    press(blank, "Finish")
    check("Thank you")
    to_roster(blank)
    check("Export the set")
    press(blank, "Label blind")
    check("0 of 1 stroke labelled")
    press(blank, "Roster", "All studies")
    check("Studies on this device")
