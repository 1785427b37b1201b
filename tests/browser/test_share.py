"""Share links as sender and receiver meet them. Python is held back unless a test needs it."""

import base64
import json
import re

import pytest
from numpy.random import default_rng
from playwright.sync_api import expect

from strokewise.formats import page_to_json
from strokewise.ink.models import dump_model
from strokewise.study.sketches import draw
from tests.browser.axe import serious_findings
from tests.browser.pad import Pad
from tests.browser.server import StaticServer
from tools import ROOT
from tools.site import build_site

# One file only: a browser has six connections to a host, and the page needs some.
PYTHON = r"pyodide-.*\.wasm"
TITLE = '<img src="x"> & 日本語'
# Calls every stroke a shape, unlike any real divider.
STUMP = {"method": "cart", "missing": "surrogates", "nodes": [{"node": 1, "shape": 9, "text": 1}]}
INK_PIXELS = """() => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] > 128 && Math.abs(data[i] - data[i + 2]) > 80) count++;
    }
    return count;
}"""
SCAN = """async (png) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return jsQR(context.getImageData(0, 0, image.width, image.height).data, image.width, image.height)?.data;
}"""


def sketch(name="button"):
    """A page whose guesses are all wrong, so that it shows whose classes are on screen."""
    page = draw(name, default_rng(1))
    page.meta, page.symbols = {"title": TITLE}, [{"strokes": [0], "kind": "hexagon"}]
    for stroke in page.strokes:
        stroke.label, stroke.p_text = None, 0.01 if stroke.label == "text" else 0.99
    page.strokes[1].label = "text"
    return page_to_json(page)


def show(pad, page, **options):
    pad.page.evaluate("([page, options]) => void strokewise.open(page, options)", [page, options])


def share(pad):
    pad.page.get_by_role("button", name="Share", exact=True).click()
    return pad.page.get_by_label("Link", exact=True).input_value()


def classes(pad):
    return pad.page.evaluate("strokewise.sketch.strokes.map((stroke) => strokewise.sketch.classOf(stroke))")


def stored(pad):
    expect(pad.page.locator("body")).to_have_attribute("data-saved", "true")
    return pad.page.evaluate("async () => (await strokewise.library.list()).length")


def receive(pad, link):
    receiver = Pad(pad.page.context.new_page(), pad.url).open(link, ready=False)
    expect(receiver.page.get_by_text("is now one of your sketches")).to_be_visible()
    return receiver


@pytest.fixture
def sender(blank, server):
    server.hold(PYTHON)
    blank.open(ready=False)
    show(blank, sketch(), keepClasses=True)
    return blank


def test_the_receiver_sees_the_senders_sketch_and_classes_before_and_after_python(sender, server):
    link = share(sender)
    receiver = receive(sender, link)
    page = receiver.page.evaluate("strokewise.sketch.toPage()")
    assert receiver.page.get_attribute("body", "data-engine") == "loading"
    assert classes(receiver) == classes(sender)
    receiver.page.wait_for_function(f"() => ({INK_PIXELS})() > 200")
    assert (page["meta"]["title"], page["symbols"]) == (TITLE, [{"strokes": [0], "kind": "hexagon"}])
    assert [stroke["id"] for stroke in page["strokes"] if "label" in stroke] == [1]
    expect(receiver.page.get_by_text(f"“{TITLE}”")).to_be_visible()
    sent = classes(sender)
    sender.page.close()
    server.release()
    receiver.wait_until_ready().page.evaluate(
        "strokewise.engine.call('files.save_file', {pages: [], name: 'a.jsonl'})"
    )
    assert classes(receiver) == sent
    assert not any("ink=" in request for request in server.requests)


def test_a_link_becomes_one_new_sketch_and_leaves_the_address_at_the_first_edit(sender):
    link = share(sender)
    sender.page.keyboard.press("Escape")
    sender.open(link, ready=False)
    expect(sender.page.get_by_text("is now one of your sketches")).to_be_visible()
    strokes = sender.counts()["strokes"]
    assert stored(sender) == 2
    sender.page.reload()
    sender.wait_for_colours(strokes)
    assert (stored(sender), sender.page.url) == (2, link)
    sender.draw([(200, 600), (300, 620)])
    expect(sender.page).to_have_url(sender.url)


def test_a_cut_link_says_so_and_leaves_the_open_sketch_alone(sender):
    link, before = share(sender), sender.counts()
    sender.page.keyboard.press("Escape")
    sender.open(link[:-100], ready=False)
    expect(sender.page.get_by_role("alert")).to_contain_text("This link was cut short")
    assert (sender.counts(), stored(sender)) == (before, 1)


def test_a_phone_is_shown_the_part_and_the_layers_that_the_sender_saw(sender):
    show(sender, sketch("flowchart"))
    sender.page.evaluate(
        "strokewise.view.set({x: 0, y: 0, zoom: 6}); strokewise.surface.setLook({shape: false})"
    )
    link = share(sender)
    sender.page.set_viewport_size({"width": 375, "height": 720})
    sender.page.goto("about:blank")
    sender.open(link, ready=False)
    expect(sender.page.get_by_text("is now one of your sketches")).to_be_visible()
    seen, ink = sender.page.evaluate("[strokewise.view.visible(), strokewise.sketch.bounds()]")
    assert seen["minY"] < ink["minY"] < 900 / 6 < seen["maxY"] < ink["maxY"]
    assert sender.page.evaluate("strokewise.surface.look.shape") is False


def test_a_small_tree_travels_and_divides_the_receivers_ink(sender, server):
    show(sender, sketch(), divider={"model": dump_model(STUMP).decode(), "title": "tree.json"})
    receiver = receive(sender, share(sender))
    sender.page.close()
    server.release()
    receiver.wait_until_ready().draw([(200, 600), (300, 620)])
    receiver.page.wait_for_function("() => strokewise.sketch.toPage().strokes.at(-1).p_text === 0.1")


def test_a_large_model_is_asked_for_by_name(sender):
    model = dump_model({**STUMP, "padding": "x" * 20_000})
    show(sender, sketch(), divider={"model": model.decode(), "title": "big.json"})
    link = share(sender)
    expect(sender.page.get_by_role("dialog")).to_contain_text("“big.json” is too large for a link")
    page = receive(sender, link).page
    expect(page.get_by_role("alert")).to_contain_text("“big.json”")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open the model").click()
    chooser.value.set_files({"name": "big.json", "mimeType": "application/json", "buffer": model})
    expect(page.get_by_role("alert")).to_have_count(0)
    assert page.evaluate("strokewise.sketch.divider.model") == model.decode()


def test_replay_draws_the_sketch_again_and_steps_through_it(sender):
    page = receive(sender, share(sender)).page
    page.wait_for_function(f"() => ({INK_PIXELS})() > 200")
    whole, strokes = page.evaluate(INK_PIXELS), page.get_attribute("body", "data-strokes")
    page.get_by_role("button", name="Replay").click()
    slider = page.get_by_label("Strokes shown")
    slider.fill("0")
    assert page.evaluate(INK_PIXELS) == 0
    page.get_by_role("button", name="Next stroke").click()
    assert 0 < page.evaluate(INK_PIXELS) < whole
    page.get_by_role("button", name="Play", exact=True).click()
    expect(slider).to_have_value(strokes)
    slider.fill("0")
    page.get_by_role("button", name="End replay").click()
    page.wait_for_function(f"() => ({INK_PIXELS})() > {whole * 0.95}")


def test_the_link_and_the_image_can_be_copied_and_sent(blank, server, context):
    server.hold(PYTHON)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.add_init_script("navigator.share = async (data) => { window.sent = data }")
    page = blank.open(ready=False).page
    show(blank, sketch())
    link = share(blank)
    expect(page.get_by_role("dialog")).to_contain_text("opens only on this computer")
    page.get_by_role("button", name="Send").click()
    assert page.evaluate("sent") == {"title": TITLE, "url": link}
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("Link copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link
    page.get_by_role("button", name="Copy as image").click()
    expect(page.get_by_text("Image copied")).to_be_visible()
    assert page.evaluate("async () => (await navigator.clipboard.read())[0].types") == ["image/png"]


def test_without_the_features_of_a_secure_page_the_link_is_still_copied_and_the_image_saved(sender):
    sender.page.evaluate("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    share(sender)
    sender.page.get_by_role("button", name="Copy link").click()
    expect(sender.page.get_by_text("Link copied")).to_be_visible()
    with sender.page.expect_download() as download:
        sender.page.get_by_role("button", name="Copy as image").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_qr_code_scans_as_the_link(sender):
    link = share(sender)
    sender.page.get_by_role("button", name="QR code").click()
    screenshot = sender.page.get_by_role("img", name="QR code").screenshot()
    sender.page.evaluate((ROOT / "node_modules/jsqr/dist/jsQR.js").read_text(encoding="utf-8"))
    assert sender.page.evaluate(SCAN, base64.b64encode(screenshot).decode()) == link


def test_a_long_link_gets_a_warning_and_no_qr_code(sender):
    rng = default_rng(0)
    scribble = {"id": 0, "x": rng.uniform(0, 500, 2000).tolist(), "y": rng.uniform(0, 500, 2000).tolist()}
    show(sender, {"strokes": [scribble]})
    assert len(share(sender)) > 4000
    expect(sender.page.get_by_role("dialog")).to_contain_text("Some chat apps cut links this long")
    expect(sender.page.get_by_role("button", name="QR code")).to_have_count(0)


def test_links_use_the_public_address_that_the_build_was_given(page, problems, tmp_path):
    build_site(tmp_path / "site", public_url="https://example.org/ink/")
    with StaticServer(tmp_path / "site") as server:
        server.hold(PYTHON)
        pad = Pad(page, server.url).open("#example=form", ready=False)
        expect(page.get_by_text("is now one of your sketches")).to_be_visible()
        assert share(pad) == "https://example.org/ink/#example=form"
        expect(page.get_by_role("dialog")).not_to_contain_text("opens only")


def test_a_first_visit_offers_examples_that_are_marked_as_generated_and_have_short_links(blank, server):
    server.hold(PYTHON)
    page = blank.open(ready=False).page
    page.get_by_role("region", name="Examples").get_by_role("button", name="Mind map").click()
    expect(page).to_have_title(re.compile("generated example"))
    example = page.evaluate("strokewise.sketch.toPage()")
    assert example["meta"]["generated"] is True
    assert "label" not in json.dumps(example)
    assert share(blank) == f"{blank.url}#example=mind-map"
    page.keyboard.press("Escape")
    blank.draw([(200, 600), (300, 620)])
    assert "#ink=" in share(blank)


def test_replay_the_share_dialog_and_the_examples_have_no_serious_accessibility_fault(sender):
    for name in ("Replay", "Share", "Examples"):
        sender.page.evaluate("(name) => strokewise.commands.find(({ label }) => label === name).run()", name)
        assert serious_findings(sender.page) == []
