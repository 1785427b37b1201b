import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.sketching.sketcher import Sketcher, guessed

SCREENS = {"phone": (360, 740), "tablet": (768, 1024), "desktop": (1280, 800)}
CONTROLS = """() => [...document.querySelectorAll("main button")].filter((button) => button.checkVisibility())
    .map((button) => ({name: button.textContent, ...button.getBoundingClientRect().toJSON()}))"""


@pytest.mark.parametrize(("scheme", "screen"), [("light", "desktop"), ("dark", "phone")])
def test_axe_finds_nothing_serious(early: Sketcher, scheme, screen):
    early.page.emulate_media(color_scheme=scheme)
    early.page.set_viewport_size(dict(zip(("width", "height"), SCREENS[screen], strict=True)))
    assert serious_findings(early.page) == []

    early.show(guessed(1, 0.5, 0))
    early.press("Control+a")
    assert serious_findings(early.page) == []
    for show in (early.button("Menu").click, lambda: early.press("o"), lambda: early.press("?")):
        show()
        expect(early.page.get_by_role("dialog")).to_be_visible()
        assert serious_findings(early.page) == []
        early.press("Escape")


def test_controls_are_large_apart_and_on_screen_at_every_size(early: Sketcher):
    early.show(guessed(1, 0.5, 0), "A title that is much too long for any bar to hold it all")
    early.press("Control+a")
    for width, height in SCREENS.values():
        early.page.set_viewport_size({"width": width, "height": height})
        controls = early.page.evaluate(CONTROLS)
        assert len(controls) > 20
        for n, one in enumerate(controls):
            assert min(one["width"], one["height"]) >= 44, one
            assert min(one["left"], one["top"], width - one["right"], height - one["bottom"]) >= 0, one
            for other in controls[:n]:
                across = min(one["right"], other["right"]) - max(one["left"], other["left"])
                down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
                assert min(across, down) < 1, (one, other)


def test_classes_differ_without_colour_in_both_themes(early: Sketcher):
    early.show(guessed(1, 0))
    column = """(y) => { strokewise.surface.paintNow();
        return [...canvas.getContext("2d").getImageData(400, y - 6, 1, 12).data] }"""
    for _theme in ("light", "dark"):
        early.expect_colour(400, 200, "blue")
        early.expect_colour(400, 260, "red")
        text, shape = (np.reshape(early.page.evaluate(column, y), (-1, 4)) / 255 for y in (200, 260))
        darker, lighter = sorted(ink[6, :3] ** 2.2 @ (0.2126, 0.7152, 0.0722) for ink in (text, shape))
        assert (lighter + 0.05) / (darker + 0.05) > 1.8
        assert shape[:, 3].sum() > 1.25 * text[:, 3].sum()
        early.choose("View", "Dark")


def test_the_menu_works_by_keyboard_and_shortcuts_leave_typing_alone(early: Sketcher):
    early.button("Menu").focus()
    early.press("Enter", "ArrowDown", "ArrowDown", "Enter")
    early.page.keyboard.type("each plan")
    early.press("Enter")

    expect(early.page).to_have_title("each plan · Strokewise")
    early.expect(tool="pen")


def test_no_two_commands_share_a_key(early: Sketcher):
    keys = early.page.evaluate("strokewise.commands.flatMap(({keys}) => keys?.split(' ') ?? [])")
    assert len(keys) == len(set(keys)) > 30


def test_the_page_can_be_installed(early: Sketcher):
    assert early.cdp.send("Page.getAppManifest")["manifest"]["startUrl"] == early.url
    errors = early.cdp.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
