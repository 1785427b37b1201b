"""The Tidy view, from pen events to exported files."""

import json
import re
from io import BytesIO
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect
from pptx import Presentation

from strokewise.cli import main
from strokewise.formats import page_to_json, read_pages
from tests.browser.axe import serious_findings
from tests.browser.pad import Pad
from tests.exports.sketches import search_form, two_steps

SQUARE = [(900, 500), (1040, 502), (1038, 600), (901, 598), (900, 503)]
INK_PIXELS = """() => {
    strokewise.surface.paintNow();
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, i) => Math.abs(value - data[i % 4]) > 12).length;
}"""


class Tidy:
    """What a person does in the Tidy view."""

    def __init__(self, pad):
        self.pad, self.page = pad, pad.page

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self

    def choose(self, menu, item):
        self.page.get_by_role("button", name=menu).click()
        self.page.get_by_role("menu").get_by_text(item, exact=True).click()

    def settled(self):
        self.page.wait_for_selector("body[data-tidy=ready]:not(:has(dialog))", state="attached")
        return self

    def parts(self):
        layer = self.settled().page.locator(".tidy-layer [role=button]")
        return layer.evaluate_all("(parts) => parts.map((part) => part.ariaLabel)")

    def middle_of(self, name):
        box = self.settled().page.locator(f'.tidy-layer [aria-label^="{name}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, name, pointer="mouse"):
        self.pad.tap(*self.middle_of(name), pointer)
        return self

    def type(self, text):
        self.page.get_by_role("textbox", name="Label").fill(text)
        self.page.keyboard.press("Enter")

    def export(self, format_name):
        with self.page.expect_download() as download:
            self.choose("Export", format_name)
        return download.value.path().read_bytes()

    def sketch(self):
        return self.page.evaluate("strokewise.sketch.toPage()")


def opened(pad, page):
    pad.page.evaluate("(page) => void strokewise.open(page)", page_to_json(page))
    return Tidy(pad).press("Tidy").settled()


@pytest.fixture
def tidy(pad):
    return opened(pad, two_steps())


def densely(corners):
    return np.concatenate([np.linspace(*pair, 15) for pair in pairwise(corners)])


def test_pen_events_become_each_export_and_copied_text(pad, context):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    pad.replay(two_steps(), margin=200)
    tidy = Tidy(pad).press("Tidy")
    assert tidy.parts() == ["Rectangle: read", "Rectangle: begin", "Ellipse", "Arrow from read to begin"]

    assert "".join(ElementTree.fromstring(tidy.export("SVG")).itertext()).split() == ["read", "begin"]
    elements = {each["id"]: each for each in json.loads(tidy.export("Excalidraw"))["elements"]}
    (arrow,) = (each for each in elements.values() if each["type"] == "arrow")
    assert elements[elements[arrow["endBinding"]["elementId"]]["boundElements"][0]["id"]]["text"] == "begin"
    cells = ElementTree.fromstring(tidy.export("draw.io"))
    assert cells.find(".//*[@edge]").get("source") == cells.find(".//*[@value='read']").get("id")
    first, _, _, connector = Presentation(BytesIO(tidy.export("PowerPoint"))).slides[0].shapes
    assert (first.text, connector.element.xpath(".//a:stCxn/@id")) == ("read", [str(first.shape_id)])
    assert re.search(rb'(?s)n1 \[label="read".*n2 \[label="begin".*n1 -> n2', tidy.export("Graphviz DOT"))
    mermaid = tidy.export("Mermaid").decode()
    assert re.search(r'(?s)n1\["read"\].*n2\["begin"\].*n1 --> n2', mermaid)

    for item, toast, text in (
        ("Copy as Mermaid", "as Mermaid.", mermaid),
        ("Copy all text", "the text.", "read\nbegin\n"),
    ):
        tidy.choose("Export", item)
        expect(pad.page.locator(".toasts")).to_contain_text(toast)
        assert pad.page.evaluate("navigator.clipboard.readText()") == text


def test_a_form_drawn_with_the_pen_becomes_a_working_html_form(pad, context):
    pad.replay(search_form(), margin=200)
    tidy = Tidy(pad).press("Tidy")
    tidy.choose("Kind of diagram", "Form")
    form = context.new_page()
    form.set_content(tidy.export("HTML form").decode())
    form.get_by_label("name").fill("Ada")
    form.get_by_role("button", name="send").click()
    expect(form.locator("output")).to_have_text("name: Ada")

    pad.page.bring_to_front()
    tidy.tap("Rectangle: send").page.get_by_label("Role").select_option("Combo box")
    assert b"<option>send</option>" in tidy.export("HTML form")


def test_a_real_flowcharts_pen_events_become_mermaid_with_its_words(pad, shared):
    page = next(read_pages(shared / "corpus/mixed/flowcharts.dev.jsonl.gz"))
    pad.replay(page)
    mermaid = Tidy(pad).press("Tidy").export("Mermaid").decode()
    assert mermaid.count("-->") == sum(symbol["kind"] == "arrow" for symbol in page.symbols)
    words = {
        word for symbol in page.symbols for word in re.findall("[a-z]{3,}", symbol.get("text", "").lower())
    }
    assert 2 * sum(word in mermaid.lower() for word in words) > len(words) >= 3


def test_tidy_stands_in_for_the_ink_and_gives_it_back_untouched(pad):
    pad.replay(two_steps(), margin=200)
    pad.wait_for_colours()
    tidy = Tidy(pad)
    before, pixels = tidy.sketch(), pad.page.evaluate(INK_PIXELS)
    assert tidy.press("Tidy").settled().page.evaluate(INK_PIXELS) == 0
    assert tidy.press("Show the ink").page.evaluate(INK_PIXELS) > 0
    expect(tidy.press("Tidy").page.locator(".tidy-layer, .tidy-bar")).to_have_count(0)
    assert (tidy.sketch(), pad.page.evaluate(INK_PIXELS)) == (before, pytest.approx(pixels, rel=0.01))


def test_new_ink_is_coloured_at_once_and_tidied_only_when_the_pen_rests(blank):
    blank.page.clock.install()
    tidy = opened(blank.open(), two_steps())
    pad, page, before = tidy.pad, tidy.page, tidy.parts()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    pad.draw(densely(SQUARE))
    pad.wait_for_colours(len(two_steps().strokes) + 1)
    assert page.evaluate(INK_PIXELS) > 0

    pad.draw([(300, 700), (340, 700)], lift=False)
    page.clock.run_for(10_000)
    # Calls are answered in turn, so one that Tidy had made would have been answered by now.
    page.evaluate("strokewise.engine.call('files.save_file', {pages: [{strokes: []}], name: 'a.json'})")
    expect(page.locator(".tidy-layer [role=button]")).to_have_count(len(before))
    pad.lift((340, 700))
    page.clock.resume()
    assert "Rectangle" in tidy.parts()


def test_a_pen_tap_while_writing_is_a_dot_and_a_later_one_corrects(blank):
    blank.page.clock.install()
    tidy = opened(blank.open(), two_steps())
    place, strokes = tidy.middle_of("Rectangle: read"), tidy.pad.counts()["strokes"]
    tidy.page.clock.pause_at(tidy.page.evaluate("Date.now()") / 1000 + 60)
    tidy.pad.draw([(300, 700), (300, 730)])
    tidy.pad.tap(*place)
    tidy.page.clock.run_for(5000)
    tidy.pad.tap(*place)
    expect(tidy.page.get_by_role("dialog", name="Correct rectangle")).to_be_visible()
    assert tidy.pad.counts()["strokes"] == strokes + 2


def test_corrections_can_be_undone_and_outlast_drawing_reloading_sharing_and_saving(tidy, context, tmp_path):
    pad, page = tidy.pad, tidy.page
    tidy.tap("Rectangle: read").press("Diamond")
    tidy.tap("Rectangle: begin").type("<b>x</b> & 日本語")
    tidy.tap("Ellipse").type("done")
    tidy.tap("Arrow").press("Reverse")
    assert tidy.parts()[-1] == "Arrow from <b>x</b> & 日本語 to read"
    tidy.tap("Arrow").press("To read").tap("Ellipse")
    corrected = [
        "Diamond: read",
        "Rectangle: <b>x</b> & 日本語",
        "Ellipse: done",
        "Arrow from <b>x</b> & 日本語 to done",
    ]
    assert tidy.parts() == corrected
    assert " ".join(page.locator(".tidy-layer tspan").all_text_contents()) == "read <b>x</b> & 日本語 done"
    keys = [sorted(symbol.keys() - {"strokes"}) for symbol in tidy.sketch()["symbols"]]
    assert keys == [["kind"], ["kind", "text"], ["text"], ["from", "to"]]

    assert tidy.press("Undo").parts()[-1].endswith("to read")
    assert tidy.press("Redo").parts() == corrected

    pad.draw(densely(np.add(SQUARE, (100, 150))))
    corrected.insert(3, "Rectangle")
    assert tidy.parts() == corrected

    page.wait_for_selector("body[data-saved=true]")
    page.reload()
    page.wait_for_selector(".tidy-layer [role=button]")
    assert tidy.parts() == corrected

    (tmp_path / "saved.json").write_text(json.dumps(tidy.sketch()))
    main(["export", str(tmp_path / "saved.json"), "-o", str(tmp_path / "saved.mmd")])
    assert (tmp_path / "saved.mmd").read_bytes() == tidy.export("Mermaid")

    link = tidy.press("Share").page.get_by_label("Link", exact=True).input_value()
    receiver = Pad(context.new_page(), pad.url).open(link)
    receiver.wait_for_colours(pad.counts()["strokes"])
    assert Tidy(receiver).press("Tidy").parts() == corrected


def test_a_connector_can_be_loosened_dashed_labelled_and_put_back(tidy):
    before = tidy.parts()
    tidy.tap("Arrow").press("From read").press("Cancel")
    assert tidy.sketch().get("symbols", []) == []
    tidy.tap("Arrow").press("From read").pad.tap(200, 700)
    tidy.tap("Arrow").press("Dashed")
    tidy.tap("Arrow").press("Two-way arrow")
    tidy.tap("Two-way arrow").type("both")
    assert b'p1 <-.->|"both"| n2' in tidy.export("Mermaid")
    expect(tidy.page.get_by_role("alert")).to_contain_text("1 loose connector end became a dot.")
    tidy.page.get_by_label("Two-way arrow").press("Enter")
    assert tidy.press("Remove corrections").parts() == before


def test_unsure_writing_stays_as_ink_until_a_person_says_what_it_is(pad):
    page = two_steps()
    # Letters turned on their heads, in reverse order, are no word that the reader can be sure of.
    for stroke in page.strokes:
        stroke.points = -stroke.points[::-1]
    tidy = opened(pad, page)
    assert tidy.parts()[:2] == ["Rectangle: unread handwriting"] * 2
    expect(pad.page.locator(".tidy-layer .ink")).to_have_count(2)
    assert tidy.export("Mermaid").count(b"handwriting") == 2
    expect(pad.page.get_by_role("alert")).to_contain_text("2 labels could not be read")
    with pad.page.expect_download() as guessed:
        tidy.press("Use best guesses")
    assert b"handwriting" not in guessed.value.path().read_bytes()

    guess = (
        tidy.press("2 unread").page.get_by_role("group", name="Other readings").get_by_role("button").first
    )
    text = guess.inner_text()
    guess.click()
    expect(pad.page.locator(".chosen")).to_have_accessible_name("Rectangle: unread handwriting")
    assert tidy.press("Keep ink").parts()[:2] == [f"Rectangle: {text}", "Rectangle: unread handwriting"]
    expect(pad.page.get_by_role("button", name=re.compile(r"^\d+ unread"))).to_be_hidden()


def test_escape_drops_what_was_typed_and_a_tap_outside_keeps_it(tidy):
    field = tidy.page.get_by_role("textbox", name="Label")
    tidy.tap("Ellipse")
    field.fill("dropped")
    field.press("Escape")
    assert tidy.parts()[2] == "Ellipse"
    tidy.tap("Ellipse")
    field.press_sequentially("two")
    field.press("Shift+Enter")
    field.press_sequentially("lines")
    tidy.page.mouse.click(30, 500)
    assert tidy.parts()[2] == "Ellipse: two\nlines"


def test_the_keyboard_alone_can_reconnect_an_arrow(tidy):
    keyboard = tidy.page.keyboard
    tidy.page.locator(".tidy-layer [tabindex='0']").press("ArrowUp")
    for key in ("Enter", "Tab", "Enter"):
        keyboard.press(key)
    expect(tidy.page.locator(".tidy-prompt")).to_contain_text("starts at")
    for key in ("ArrowUp", "Enter"):
        keyboard.press(key)
    assert tidy.parts()[-1] == "Arrow from Ellipse to begin"


def test_erasing_works_through_the_diagram(tidy):
    x, y = tidy.middle_of("Ellipse")
    tidy.press("Eraser").pad.draw([(x, y), (x, y + 150)])
    assert "Ellipse" not in tidy.parts()
    tidy.press("Pen").tap("Rectangle: begin").press("Erase")
    assert tidy.parts() == ["Rectangle: read", "Arrow from read"]


def test_text_groups_are_boxed_on_request(pad):
    pad.replay(two_steps(), margin=200)
    pad.page.keyboard.press("b")
    expect(pad.page.locator(".word-box")).to_have_count(2)
    expect(pad.page.locator(".label-box")).to_have_count(2)
    pad.page.keyboard.press("b")
    expect(pad.page.locator(".text-groups")).to_have_count(0)


def test_tidy_can_be_switched_on_before_python_has_loaded(blank, server):
    server.hold("python/")
    tidy = Tidy(blank.open(ready=False)).press("Tidy")
    blank.draw(densely(SQUARE))
    assert blank.page.evaluate(INK_PIXELS) > 0
    server.release()
    assert tidy.parts() == ["Rectangle"]


def test_no_screen_has_a_serious_accessibility_fault(tidy):
    page = tidy.page
    tidy.choose("Kind of diagram", "Flowchart")
    screens = [
        tidy.settled,
        lambda: tidy.tap("Rectangle: read"),
        lambda: tidy.tap("Arrow"),
        lambda: tidy.tap("Arrow").press("To begin"),
        lambda: tidy.press("Export"),
    ]
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for show in screens:
            show()
            assert serious_findings(page) == []
            page.keyboard.press("Escape")
