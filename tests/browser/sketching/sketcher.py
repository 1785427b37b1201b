"""What the tests of sketching do and look at, beyond moving the pen."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import numpy as np
from playwright.sync_api import Locator, expect

from strokewise.formats import page_to_json
from strokewise.ink import Floats, Json
from strokewise.study.sketches import Hand, draw
from tests.browser.pad import Pad

COLOUR_AT = """([x, y]) => {
    const canvas = document.getElementById("canvas");
    const ratio = canvas.width / canvas.clientWidth;
    const [red, green, blue, alpha] = canvas.getContext("2d").getImageData(x * ratio, y * ratio, 1, 1).data;
    if (alpha < 100) return "none";
    if (green > 150 && Math.min(red, blue) > 190) return "tint";
    if (Math.abs(red - blue) < 40) return "grey";
    return blue > red ? "blue" : green > 150 ? "amber" : "red";
}"""


def line(y: float, left: float = 300, right: float = 500, samples: int = 11) -> Floats:
    return np.linspace((left, y), (right, y), samples)


def loop(left: float, top: float, right: float, bottom: float) -> Floats:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], dtype=float)


def guessed(*p_text: float) -> Json:
    """A page of lines at y = 200, 260 and so on, with these guesses."""
    strokes = [
        {"id": n, "x": [300, 400, 500], "y": [200 + 60 * n] * 3, "p_text": p} for n, p in enumerate(p_text)
    ]
    return {"format": "strokewise", "version": 1, "strokes": strokes}


def generated(name: str) -> Json:
    """One of our own sketches, as a file would hold it, without its labels."""
    page = page_to_json(draw(name, np.random.default_rng(1), hand=Hand()))
    for stroke in page["strokes"]:
        del stroke["label"]
    return {key: value for key, value in page.items() if key != "symbols"}


class Sketcher(Pad):
    def visit(self) -> Self:
        self.open(ready=False)
        self.page.wait_for_selector("body.resumed")
        return self

    def reload(self) -> None:
        self.page.reload()
        self.page.wait_for_selector("body.resumed")

    def another_tab(self) -> "Sketcher":
        return Sketcher(self.page.context.new_page(), self.url).visit()

    def show(self, page: Json, title: str = "Test") -> None:
        """Put a page on screen as a link would, with page units on CSS pixels."""
        script = (
            "([page, title]) => void strokewise.open(JSON.parse(page), {title, view: {x: 0, y: 0, zoom: 1}})"
        )
        self.page.evaluate(script, [json.dumps(page), title])

    def button(self, name: str | re.Pattern[str]) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, *path: str) -> None:
        """Go through the main menu."""
        self.button("Menu").click()
        for label in path:
            self.page.locator("dialog[open] .menu-item", has_text=label).click()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)

    def open_file(self, name: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        self.page.set_input_files("#file-input", {"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self, action: Callable[[], object]) -> Path:
        with self.page.expect_download() as started:
            action()
        return Path(started.value.path())

    def saved(self) -> Json:
        """The page's JSON, as saving gives it."""
        return json.loads(self.page.evaluate("JSON.stringify(strokewise.sketch.toPage())"))

    def values(self, key: str) -> list[Any]:
        return [stroke.get(key) for stroke in self.saved()["strokes"]]

    def view(self) -> dict[str, float]:
        return self.page.evaluate("strokewise.view.state")

    def sketches(self) -> dict[str, int]:
        """How many strokes each kept sketch has, by title."""
        self.expect(saved="true")
        return {entry["title"]: entry["strokes"] for entry in self.page.evaluate("strokewise.library.list()")}

    def expect(self, **data: object) -> None:
        for name, value in data.items():
            expect(self.page.locator("body")).to_have_attribute(f"data-{name}", str(value))

    def expect_colour(self, x: float, y: float, colour: str) -> None:
        """The canvas there comes to be "blue", "red", "grey", "amber", "tint" or "none"."""
        self.page.wait_for_function(f"([at, colour]) => ({COLOUR_AT})(at) === colour", arg=[[x, y], colour])

    def fire(self, *events: tuple[str, Json]) -> None:
        """Script-made pen events, for what Chromium's input pipeline cannot send."""
        self.page.evaluate(
            """(events) => { for (const [type, fields] of events) canvas.dispatchEvent(
                new PointerEvent(type, {pointerId: 77, pointerType: "pen", bubbles: true, ...fields})) }""",
            [list(event) for event in events],
        )
