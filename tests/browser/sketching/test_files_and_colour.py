import json
import re
import struct
from xml.etree import ElementTree

from playwright.sync_api import expect

from strokewise.formats import parse_pages
from tests.browser.sketching.sketcher import Sketcher, generated, guessed, line, loop


def test_ink_drawn_while_python_loads_is_coloured_when_it_is_ready(closed: Sketcher, server):
    server.hold("python/")
    early = closed.visit()
    expect(early.page.get_by_role("progressbar")).to_be_visible()
    early.draw(loop(300, 200, 700, 500))
    early.tap(800, 300)
    early.expect(engine="loading", strokes=2, text=0, shape=0)

    server.release()
    early.wait_for_colours(2)
    early.expect_colour(500, 200, {"text": "blue", "shape": "red"}[early.values("predicted")[0]])
    expect(early.page.get_by_role("progressbar")).to_be_hidden()
    assert early.page.evaluate("performance.getEntriesByName('pen-up-to-colour').length") == 2


def test_without_python_the_page_says_why_saves_the_ink_and_can_retry(closed: Sketcher, server):
    server.failing = "python/"
    closed.visit().expect(engine="failed")
    expect(closed.page.get_by_role("alert")).to_contain_text("Python could not start")
    closed.draw(line(400))
    (page,) = parse_pages(closed.download(closed.button("Save ink").click).read_bytes(), "ink.json")
    assert page.strokes[0].points.tolist() == line(400).tolist()

    server.failing = None
    closed.button("Retry").click()
    closed.wait_for_colours(1)
    expect(closed.page.get_by_role("alert")).to_be_hidden()


def test_a_file_is_a_new_sketch_that_keeps_all_it_came_with_through_edits(sketcher: Sketcher):
    sketcher.draw(line(300))
    page = generated("button") | {
        "meta": {"writer": "w7"},
        "symbols": [{"strokes": [0], "mine": 1}],
        "own": {"a": [1]},
    }
    page["strokes"][0] |= {"colour": "teal", "label": "text"}
    sketcher.open_file("Plan.JSON", json.dumps(page))
    sketcher.wait_for_colours(len(page["strokes"]))
    sketcher.press("Control+a", "ArrowRight", "p")
    sketcher.draw(line(700))
    sketcher.wait_for_colours(len(page["strokes"]) + 1)

    saved = json.loads(sketcher.download(lambda: sketcher.press("Control+s")).read_text())
    assert [saved[key] for key in ("meta", "symbols", "own")] == [
        page[key] for key in ("meta", "symbols", "own")
    ]
    assert (saved["strokes"][0]["colour"], saved["strokes"][0]["label"]) == ("teal", "text")
    assert sorted(sketcher.sketches().values()) == [1, len(page["strokes"]) + 1]


def test_bad_files_are_refused_by_name_and_the_drawing_stays(sketcher: Sketcher):
    sketcher.draw(line(300))
    sketcher.wait_for_colours(1)
    before = sketcher.saved()
    head = '{"format": "strokewise", "version": 1, "strokes": '
    bad = {
        "broken.json": head,
        "nan.json": head + '[{"x": [NaN], "y": [1]}]}',
        "unequal.json": head + '[{"x": [1, 2], "y": [1]}]}',
        "newer.json": '{"format": "strokewise", "version": 2, "strokes": []}',
    }
    for name, content in bad.items():
        sketcher.open_file(name, content)
        expect(sketcher.page.locator(".toast.error")).to_contain_text(name)
    assert sketcher.saved() == before


def test_a_dropped_file_of_many_pages_is_stepped_through_and_edited_pages_are_kept(sketcher: Sketcher):
    lines = "\n".join(json.dumps(guessed(*[1] * strokes)) for strokes in (0, 2, 3, 4))
    files = sketcher.page.evaluate_handle(
        """(text) => {
            const drag = new DataTransfer();
            drag.items.add(new File([text], "book.jsonl"));
            return drag;
        }""",
        lines,
    )
    sketcher.page.dispatch_event("#canvas", "drop", {"dataTransfer": files})
    sketcher.expect(strokes=2)
    sketcher.press("Control+a", "2")
    sketcher.button("Next page").click()
    sketcher.expect(strokes=3)
    sketcher.press("]")
    sketcher.expect(strokes=4)
    expect(sketcher.button("Next page")).to_be_disabled()
    assert sketcher.sketches() == {"book, page 2": 2, "book, page 4": 4}

    pages = parse_pages(sketcher.download(sketcher.button("Save all pages").click).read_bytes(), "book.jsonl")
    assert [[stroke.label for stroke in page.strokes] for page in pages] == [
        [],
        ["shape"] * 2,
        [None] * 3,
        [None] * 4,
    ]


def test_ink_saves_as_inkml_svg_and_png(sketcher: Sketcher):
    sketcher.show(guessed(1, 1))
    sketcher.press("Control+a", "2")

    def saved(label):
        return sketcher.download(lambda: sketcher.choose("Save as", label)).read_bytes()

    (page,) = parse_pages(saved("InkML"), "ink.inkml")
    assert [stroke.label for stroke in page.strokes] == ["shape", "shape"]
    assert len(ElementTree.fromstring(saved("SVG")).findall(".//{*}path")) == 2
    width, height = struct.unpack(">II", saved("PNG")[16:24])
    assert width - height == 2 * (200 - 60)


def test_a_notebook_opens_fitted_and_says_what_was_left_out(sketcher: Sketcher, shared):
    sketcher.page.set_input_files("#file-input", shared / "samples/maths.xopp")
    expect(sketcher.page.get_by_text(re.compile("Left out.*image"))).to_be_visible()
    expect(sketcher.page.get_by_text("of 14")).to_be_visible()
    assert (
        sketcher.page.evaluate("strokewise.sketch.within(strokewise.view.uncovered()).length")
        == sketcher.counts()["strokes"]
        > 0
    )
