"""Drives collect mode and the research panel as a researcher or a participant would."""

import json
from pathlib import Path

from playwright.sync_api import Locator, expect

from strokewise.ink import Json, Page
from tests.browser.pad import Pad


def button(pad: Pad, name: str) -> Locator:
    return pad.page.get_by_role("button", name=name, exact=True)


def press(pad: Pad, *names: str) -> None:
    for name in names:
        button(pad, name).click()


def sees(pad: Pad, text: str) -> None:
    expect(pad.page.get_by_text(text).first).to_be_visible()


def arrives_at(pad: Pad, heading: str) -> None:
    expect(pad.page.get_by_role("heading", level=1)).to_have_text(heading)


def create_study(pad: Pad, prompts: str | None = None, name: str = "Diagram study") -> None:
    """With the thesis's thirteen diagrams, or only these prompts. Ends at the roster."""
    pad.open("collect.html", ready=False)
    pad.page.get_by_label("Name").fill(name)
    if prompts is not None:
        for table in ("table 20", "table 35"):
            pad.page.get_by_label(table).uncheck()
        pad.page.get_by_label("Your own prompts").fill(prompts)
    press(pad, "Create study")


def copy(pad: Pad, ink: Page, every: int = 4) -> None:
    """Draws the ink, from a few of its samples, at the top left of the paper."""
    paper = pad.page.locator("#canvas").bounding_box()
    for stroke in ink.strokes:
        kept = [*range(0, len(stroke.points) - 1, every), -1]
        points = stroke.points[kept] + (paper["x"] + 100, paper["y"] + 100)
        pad.draw(points, t=stroke.t[kept], pressure=stroke.pressure[kept])


def to_roster(pad: Pad) -> None:
    press(pad, "For the researcher", "Open the roster")
    sees(pad, "New participant")


def roster(pad: Pad) -> Locator:
    return pad.page.locator(".roster tbody tr")


def saved(pad: Pad, name: str, path: Path) -> list[Json]:
    """Presses a button that saves a set."""
    with pad.page.expect_download() as download:
        press(pad, name)
    assert download.value.suggested_filename.endswith(".jsonl")
    download.value.save_as(path)
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def choose_files(pad: Pad, name: str, *paths: Path) -> None:
    with pad.page.expect_file_chooser() as chooser:
        press(pad, name)
    chooser.value.set_files(paths)


def reload(pad: Pad) -> None:
    pad.page.wait_for_selector("body:not([data-saved=false])", state="attached")
    pad.page.reload()
