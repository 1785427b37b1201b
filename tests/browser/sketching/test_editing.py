import re

import pytest
from playwright.sync_api import expect

from tests.browser.sketching.sketcher import Sketcher, generated, guessed, line, loop


def test_a_quick_swipe_erases_what_it_crosses_and_undo_restores_the_order(early: Sketcher):
    early.show(guessed(1, 0, 1))
    before = early.saved()
    early.button("Eraser").click()
    early.draw([(350, 170), (350, 290)])
    assert early.values("id") == [2]
    early.expect_colour(450, 260, "none")

    early.button("Undo").click()
    assert early.saved() == before
    early.expect_colour(450, 260, "red")
    early.button("Redo").click()
    early.expect(strokes=1, text=1, shape=0)


def test_a_lassoed_stroke_moves_and_nothing_else_does(early: Sketcher):
    early.show(guessed(1, 0))
    early.button("Lasso").click()
    early.draw(loop(280, 240, 520, 280))
    early.draw([(400, 260), (450, 300), (500, 460)])

    assert early.values("x") == [[300, 400, 500], [400, 500, 600]]
    assert early.values("y") == [[200] * 3, [460] * 3]
    early.expect_colour(550, 460, "red")
    early.expect_colour(350, 260, "none")


def test_every_kind_of_edit_can_be_undone_and_redone(early: Sketcher):
    early.show(guessed(1, 0) | {"symbols": [{"kind": "line", "strokes": [0, 1]}]})
    states = [early.saved()]
    edits = [
        lambda: early.draw(line(500)),
        lambda: early.press("Control+a", "2"),
        lambda: early.press("3"),
        lambda: early.press("ArrowRight"),
        lambda: early.press("Control+x"),
        lambda: early.press("Control+v"),
        lambda: early.press("Control+d"),
        lambda: early.press("Delete"),
        lambda: early.press("Shift+C"),
        lambda: early.choose("Clear the page"),
    ]
    for edit in edits:
        edit()
        states.append(early.saved())
        assert states[-1] != states[-2]

    for state in reversed(states[:-1]):
        early.press("Control+z")
        assert early.saved() == state
    for state in states[1:]:
        early.press("Control+Shift+Z")
        assert early.saved() == state


def test_a_pasted_copy_has_new_ids_its_labels_and_a_later_time(early: Sketcher):
    early.draw(line(300))
    early.press("Control+a", "1")
    early.button("Copy").click()
    early.choose("Paste")
    early.press("p")
    early.draw(line(500))

    original, copy, later = early.saved()["strokes"]
    assert (copy["id"], copy["label"]) == (1, "text")
    assert copy["x"][0] > original["x"][0]
    assert copy["t"][0] >= original["t"][-1] + 5000
    assert later["t"][0] >= copy["t"][-1]


def test_a_copy_that_the_system_clipboard_refuses_still_wins_over_older_ink_there(early: Sketcher):
    early.show(guessed(1))
    early.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()) }")
    early.press("Control+a", "Control+c")
    early.page.evaluate("""() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", '{"format": "strokewise", "version": 1, "strokes": []}');
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    early.expect(strokes=2)


def test_ink_pasted_into_a_page_of_other_units_keeps_its_physical_size(early: Sketcher):
    early.show(guessed(1) | {"units_per_mm": 4})
    early.press("Control+a", "Control+c")
    early.show({"units_per_mm": 100, "strokes": []})
    early.press("Control+v")

    (x,) = early.values("x")
    assert (x[-1] - x[0]) / 100 == pytest.approx(200 / 4)


def test_erasing_keeps_symbols_whole_and_their_links_alive(early: Sketcher):
    box, arrow = (
        {"kind": "rectangle", "strokes": [0, 1]},
        {"kind": "arrow", "strokes": [2], "from": 0, "to": 3},
    )
    early.show(guessed(0, 0, 0, 0) | {"symbols": [box, arrow, {"kind": "ellipse", "strokes": [3]}]})
    early.press("e")
    early.tap(400, 200)
    early.tap(400, 380)

    assert early.saved()["symbols"] == [box | {"strokes": [1]}, {"kind": "arrow", "strokes": [2], "from": 1}]


def test_a_tap_flips_a_class_and_a_loop_labels_several(early: Sketcher):
    early.show(guessed(1, 1, 1))
    early.expect_colour(400, 203, "none")
    early.button("Correct").click()
    early.tap(400, 205)
    assert (early.values("label"), early.values("predicted")) == (["shape", None, None], ["text"] * 3)
    early.expect_colour(400, 200, "red")
    early.expect_colour(400, 203, "tint")

    early.draw(loop(280, 240, 520, 340))
    early.button("Shape").click()
    early.expect(text=0, shape=3)


def test_unsure_strokes_are_marked_stepped_through_and_the_rest_confirmed(early: Sketcher):
    early.show(guessed(0.45, 0.99, 0.6, 0.01))
    early.expect_colour(300, 203, "amber")
    early.button("2 unsure").click()
    early.button("Text").click()
    early.button("Shape").click()
    expect(early.button("0 unsure")).to_be_disabled()
    early.button("Confirm all").click()

    assert early.values("label") == ["text", "text", "shape", "shape"]
    assert early.values("confirmed") == [None, True, None, True]


def test_a_hidden_layer_is_neither_drawn_nor_erased_and_plain_ink_has_no_colour(early: Sketcher):
    early.show(guessed(1, 0))
    early.button(re.compile("^Text")).click()
    early.expect_colour(400, 200, "none")
    early.expect_colour(400, 260, "red")
    early.press("e")
    early.draw([(350, 170), (350, 290)])
    assert early.values("id") == [0]

    early.button(re.compile("^Text")).click()
    early.button("Plain ink").click()
    early.expect_colour(400, 200, "grey")


def test_repainting_only_what_changed_gives_the_same_picture_as_painting_afresh(early: Sketcher):
    early.show(generated("mind-map"))
    early.press("f", "e")
    early.draw(line(450, 200, 1000))
    early.press("l")
    early.draw(loop(200, 100, 700, 400))
    early.press("1", "ArrowDown", "Escape", "ArrowLeft")
    picture = """async () => {
        for (let frame = 0; frame < 40; frame++) strokewise.surface.paintNow();
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((_, i) => i % 4 == 3);
    }"""
    inked, different = early.page.evaluate(f"""async () => {{
        const patched = await ({picture})();
        strokewise.surface.show(strokewise.sketch);
        const fresh = await ({picture})();
        const changed = fresh.filter((alpha, i) => Math.abs(alpha - patched[i]) > 128);
        return [fresh.filter(Boolean).length, changed.length];
    }}""")
    assert inked > 5000
    assert different == 0


def test_correct_erase_paste_reload_and_share_in_a_row(sketcher: Sketcher, browser):
    sketcher.draw(loop(300, 200, 600, 400))
    sketcher.draw(line(500, 300, 700))
    sketcher.draw(line(600, 300, 700))
    sketcher.wait_for_colours(3)
    flipped = {"text": "shape", "shape": "text"}[sketcher.values("predicted")[0]]
    sketcher.button("Correct").click()
    sketcher.tap(450, 200)
    sketcher.button("Eraser").click()
    sketcher.draw([(400, 570), (400, 630)])
    sketcher.button("Lasso").click()
    sketcher.draw(loop(280, 480, 720, 520))
    sketcher.button("Copy").click()
    sketcher.choose("Paste")
    sketcher.expect(strokes=3, saved="true")
    ink = sketcher.values("x")

    sketcher.reload()
    sketcher.wait_until_ready().wait_for_colours(3)
    assert (sketcher.values("x"), sketcher.values("label")) == (ink, [flipped, None, None])
    sketcher.button("Share").click()
    link = sketcher.page.get_by_role("dialog").get_by_role("textbox").input_value()

    with browser.new_context(service_workers="block") as elsewhere:
        receiver = Sketcher(elsewhere.new_page(), sketcher.url).open(link, ready=False)
        receiver.expect(**sketcher.counts())
        assert receiver.values("label") == [flipped, None, None]
