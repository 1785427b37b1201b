"""Makes the committed pictures: `python -m tools.pictures` writes the README's screenshot and the icons."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from strokewise.formats import page_to_json
from strokewise.ink import Page, Stroke
from strokewise.study.sketches import Hand, draw
from tests.browser.server import StaticServer
from tools import ROOT
from tools.browser import chromium_path
from tools.site import build_site

ICONS = ROOT / "static/icons"
ICON_SIZES = (192, 512)
SKETCHES = ("flowchart", "mind-map")
GAP_MM = 14


def write_icons(browser: Browser) -> None:
    """Full squares, since each system cuts its own corners."""
    for size in ICON_SIZES:
        tab = browser.new_page(viewport={"width": size, "height": size})
        tab.set_content(f"<body style='margin: 0; background: #fbfaf7'>{(ICONS / 'icon.svg').read_text()}")
        tab.screenshot(path=ICONS / f"icon-{size}.png")


def side_by_side() -> Page:
    """Generated ink without its labels, so that the colours in the picture are the divider's own."""
    whole, left, start = Page(), 0.0, 0.0
    for name in SKETCHES:
        page = draw(name, np.random.default_rng(1), hand=Hand())
        points = np.concatenate([stroke.points for stroke in page.strokes])
        shift = np.array([left - points[:, 0].min(), -(points[:, 1].min() + points[:, 1].max()) / 2])
        for stroke in page.strokes:
            assert stroke.t is not None
            whole.strokes.append(
                Stroke(len(whole.strokes), stroke.points + shift, stroke.t + start, stroke.pressure)
            )
            end = stroke.t[-1]
        left += np.ptp(points[:, 0]) + GAP_MM * page.units_per_mm
        start += end + 5000
    return whole


def write_screenshot(browser: Browser, url: str) -> None:
    ink = side_by_side()
    tab = browser.new_page(viewport={"width": 1180, "height": 720}, device_scale_factor=1.5)
    tab.goto(url)
    content = json.dumps(page_to_json(ink)).encode()
    tab.set_input_files("#file-input", {"name": "Generated example.json", "mimeType": "", "buffer": content})
    tab.wait_for_function(
        "(n) => +document.body.dataset.text + +document.body.dataset.shape == n", arg=len(ink.strokes)
    )
    tab.wait_for_timeout(1000)
    tab.screenshot(path=ROOT / "docs/screenshot.png")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        write_icons(browser)
        build_site(Path(folder))
        with StaticServer(Path(folder)) as server:
            write_screenshot(browser, server.url)


if __name__ == "__main__":
    main()
