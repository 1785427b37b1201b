"""Python in the page: starting, failing, crashing, and agreeing with the command line."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.random import default_rng
from playwright.sync_api import expect

from strokewise.cli import main
from strokewise.formats import read_pages
from strokewise.study.sketches import draw
from tests.benchmarks.start import gzipped_megabytes
from tests.browser.server import LAN_HOST
from tools.site import build_site

BOX = [(300, 300), (450, 302), (600, 300), (601, 500), (300, 501), (300, 300)]
LINE = [(650, 400), (750, 402), (900, 400)]
LATER = r"python/(rest|library)"


def save(pad):
    with pad.page.expect_download() as download:
        pad.page.keyboard.press("Control+s")
    return json.loads(Path(download.value.path()).read_bytes())


def assert_agrees_with_the_command_line(pad, tmp_path):
    saved = save(pad)
    (tmp_path / "saved.json").write_text(json.dumps(saved))
    assert main(["divide", str(tmp_path / "saved.json"), "-o", str(tmp_path / "divided.json")]) == 0
    divided = json.loads((tmp_path / "divided.json").read_bytes())["strokes"]
    classes = [stroke["predicted"] for stroke in divided]

    assert [stroke["predicted"] for stroke in saved["strokes"]] == classes
    assert [s["p_text"] for s in saved["strokes"]] == pytest.approx([s["p_text"] for s in divided], abs=1e-3)
    assert pad.counts() == {
        "strokes": len(classes),
        **{name: classes.count(name) for name in ("text", "shape")},
    }
    return divided


def colour_of(pad, stroke):
    """Whether the canvas is more blue or more red along the stroke."""
    blueness = pad.page.evaluate(
        """({ x, y }) => {
          const context = document.querySelector("#canvas").getContext("2d");
          return x.map((_, n) => {
            const at = strokewise.view.toScreen({ x: x[n], y: y[n] });
            const [red, , blue, alpha] = context.getImageData(at.x, at.y, 1, 1).data;
            return (blue - red) * alpha;
          });
        }""",
        stroke,
    )
    return {1: "text", -1: "shape", 0: None}[np.sign(sum(blueness))]


def test_a_real_flowchart_drawn_with_a_pen_gets_the_command_lines_classes(pad, shared, tmp_path):
    pages = read_pages(next((shared / "corpus/mixed").glob("flowcharts.dev*")))
    ink = min(pages, key=lambda page: abs(len(page.strokes) - 100))
    pad.replay(ink)
    pad.wait_for_colours(len(ink.strokes))

    divided = assert_agrees_with_the_command_line(pad, tmp_path)
    sure = [stroke for stroke in divided if abs(stroke["p_text"] - 0.5) > 0.4 and len(stroke["x"]) > 5]
    assert len(sure) > len(divided) / 2
    assert [colour_of(pad, stroke) for stroke in sure] == [stroke["predicted"] for stroke in sure]
    assert (
        np.mean([s["predicted"] == truth.label for s, truth in zip(divided, ink.strokes, strict=True)]) > 0.9
    )
    assert pad.page.evaluate("performance.getEntriesByName('pen-up-to-colour').length") == len(ink.strokes)


def test_ink_drawn_while_python_loads_is_coloured_without_the_later_downloads(blank, server, tmp_path):
    server.hold("python/memory")
    server.failing = LATER
    blank.open(ready=False)
    ink = draw("radio-text", default_rng(0))
    blank.replay(ink)
    expect(blank.page.get_by_role("progressbar")).to_be_visible()
    assert blank.counts() == {"strokes": len(ink.strokes), "text": 0, "shape": 0}
    first_requests = list(server.requests)

    server.release()
    blank.wait_for_colours(len(ink.strokes))
    assert_agrees_with_the_command_line(blank, tmp_path)
    assert sum("python/" in name for name in first_requests) == 6
    assert gzipped_megabytes(server.folder, first_requests) <= 9


def test_a_failed_later_download_is_reported_and_tried_again(blank, server):
    convert = (
        "strokewise.engine.call('files.save_file', { pages: [strokewise.sketch.toPage()], name: 'a.inkml' })"
    )
    server.failing = LATER
    blank.open()
    assert "could not be downloaded" in blank.page.evaluate(f"{convert}.catch((error) => error.message)")
    server.failing = None
    assert "<ink" in blank.page.evaluate(f"{convert}.then((bytes) => new TextDecoder().decode(bytes))")


@pytest.mark.parametrize(
    "missing", [r"static/worker", r"pyodide-\w+\.js", r"pyodide-\w+\.wasm", "python/memory"]
)
def test_when_python_cannot_start_the_page_says_why_saves_the_ink_and_retries(blank, server, missing):
    server.failing = missing
    blank.open(ready=False)
    expect(blank.page.locator("body")).to_have_attribute("data-engine", "failed")
    expect(blank.page.get_by_text("could not be downloaded")).to_be_visible()
    blank.draw(BOX)
    assert len(save(blank)["strokes"]) == 1

    server.failing = None
    blank.page.get_by_role("button", name="Retry").click()
    blank.wait_for_colours(1)


@pytest.mark.parametrize("death", ["throw new Error('lost')", "Promise.reject(new Error('lost'))", "close()"])
def test_a_crashed_worker_restarts_with_the_ink_and_the_divider(pad, problems, death):
    pad.page.evaluate("strokewise.sketch.setDivider({ name: 'patel-v1' })")
    pad.draw(BOX)
    pad.wait_for_colours(1)
    before = save(pad)["strokes"][0]["p_text"]
    with pad.page.expect_worker():
        pad.page.workers[0].evaluate(f"void setTimeout(() => {{ {death} }})")
    pad.draw(LINE)
    pad.page.keyboard.press("Control+z")
    pad.wait_until_ready()
    groups = "strokewise.engine.call('research.inspect', { stroke: strokewise.sketch.strokes[0].id })"

    assert pad.page.evaluate(groups)["why"]["kind"] == "tree"
    assert save(pad)["strokes"][0]["p_text"] == before
    pad.draw(LINE)
    pad.wait_for_colours(2)
    problems[:] = [problem for problem in problems if "lost" not in problem]


def test_a_worker_that_keeps_crashing_is_given_up(pad):
    for _ in range(2):
        with pad.page.expect_worker():
            pad.page.workers[-1].evaluate("void setTimeout(close)")
        pad.wait_until_ready()
    pad.page.workers[-1].evaluate("void setTimeout(close)")
    expect(pad.page.get_by_text("Python stopped")).to_be_visible()


def test_the_page_works_on_plain_http_on_a_lan(blank):
    blank.open(blank.url.replace("127.0.0.1", LAN_HOST))
    assert not blank.page.evaluate("isSecureContext")
    blank.draw(BOX)
    blank.wait_for_colours(1)


def test_the_browser_forbids_the_page_to_contact_another_host(blank, server, problems):
    blank.open(ready=False)
    # The same test server under another name, so that a request would get through and be seen.
    elsewhere = blank.url.replace("127.0.0.1", LAN_HOST) + "leak"
    assert blank.page.evaluate(
        "(url) => fetch(url, { mode: 'no-cors' }).then(() => false, () => true)", elsewhere
    )
    assert "leak" not in server.requests
    problems.clear()


def test_the_public_address_reaches_every_page(tmp_path):
    build_site(tmp_path, "https://example.org/ink")
    tag = '<meta name="public-url" content="https://example.org/ink/">'
    assert [tag in (tmp_path / name).read_text() for name in ("index.html", "collect.html")] == [True, True]


def test_the_build_replaces_no_folder_but_a_built_site(tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(SystemExit, match="other files"):
        build_site(tmp_path)
    assert (tmp_path / "mine.txt").exists()
