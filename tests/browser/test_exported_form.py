"""The exported HTML form, filled in as a visitor would."""

import pytest
from playwright.sync_api import expect

from strokewise.diagram.clean import Diagram
from strokewise.export import export_diagram
from tests.browser.axe import serious_findings
from tests.exports.specimen import AWKWARD, form, label, node


@pytest.fixture(scope="module")
def show(browser):
    page = browser.new_page(offline=True)

    def show(diagram):
        page.goto("about:blank")
        page.set_content(export_diagram(diagram, ".html").data.decode())
        return page

    yield show
    page.close()


def test_a_filled_form_submits_each_answer_under_its_caption(show):
    page = show(form())
    page.get_by_label("Name").fill("Ada")
    page.get_by_label("Password").fill("secret")
    page.get_by_label("Country").select_option("Peru")
    for text in ("Email", "Post", "Small", "Red", "Large", "Remember me"):
        page.get_by_text(text).click()
    page.get_by_placeholder("Comments").fill("one\ntwo")
    page.get_by_role("button", name="Send").click()
    assert page.locator("output").text_content().split("\n") == [
        "name: Ada",
        "password: ******",
        "country: Peru",
        "contact: Post",
        "colour: Red",
        "size: Large",
        "remember_me: Remember me",
        "comments: one",
        "two",
    ]


def test_the_form_has_no_serious_accessibility_fault(show):
    assert serious_findings(show(form())) == []


def test_a_marked_box_starts_checked(show):
    boxes = [
        node("rectangle", 0, 50 * row, size=(20, 20), role="checkbox", checked=not row) for row in (0, 1)
    ]
    page = show(Diagram(nodes=boxes, domain="form"))
    assert [box.is_checked() for box in page.get_by_role("checkbox").all()] == [True, False]


def test_a_button_called_clear_empties_the_form(show):
    page = show(form())
    page.get_by_label("Name").fill("Ada")
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_label("Name")).to_have_value("")


def test_awkward_labels_stay_text_in_every_control(show):
    nodes = [
        node(kind, 250 * column, 60 * row, text, size=(200, 40), role=role)
        for row, text in enumerate(AWKWARD)
        for column, (kind, role) in enumerate(
            (("text", "label"), ("rectangle", "textbox"), ("rectangle", "button"))
        )
    ]
    page = show(Diagram(nodes=nodes, domain="form"))
    assert page.locator("label").all_inner_texts() == page.locator("button").all_inner_texts() == AWKWARD
    assert [field.get_attribute("placeholder") for field in page.locator("input").all()] == AWKWARD
    assert len({field.get_attribute("name") for field in page.locator("input").all()}) == len(AWKWARD)


def test_unread_writing_stays_as_ink_and_still_names_its_field(show):
    page = show(form(caption=None))
    page.get_by_role("img", name="Handwriting").first.click()
    expect(page.get_by_role("textbox").first).to_be_focused()


def test_a_shape_around_controls_becomes_a_titled_group(show):
    panel = node("rectangle", 0, 0, size=(300, 200), label=label("Extras", 0, -80))
    inside = node("rectangle", 0, 0, "Go", size=(80, 36), role="button", container=panel.id)
    page = show(Diagram(nodes=[panel, inside], domain="form"))
    expect(page.get_by_role("group", name="Extras").get_by_role("button")).to_have_text("Go")


def test_the_user_is_told_of_fields_that_could_not_hold_their_ink():
    fields = [node("rectangle", 0, 0, None, role="textbox"), node("rectangle", 0, 99, role="combobox")]
    assert export_diagram(Diagram(nodes=fields, domain="form"), ".html").notes == [
        "1 label could not be read with confidence, and became [handwriting].",
        "1 drop-down list had no writing inside, and got stand-in options.",
    ]
