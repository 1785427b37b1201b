"""What goes wrong with pens in browsers, one test a fault."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.sketching.sketcher import Sketcher, guessed, line


def at(x, y, **fields):
    return {"clientX": x, "clientY": y, "buttons": 1, "pressure": 0.5, **fields}


def test_every_sample_of_a_fast_pen_is_kept_with_its_time_pressure_and_tilt(early: Sketcher):
    points, pressure = line(300, samples=81), np.linspace(0.2, 1, 81)
    early.draw(points, t=np.arange(81) * 4, pressure=pressure, tilt=(20, -35))

    (stroke,) = early.saved()["strokes"]
    assert stroke["x"] == points[:, 0].tolist()
    assert stroke["t"] == pytest.approx(np.arange(81) * 4, abs=0.5)
    assert stroke["pressure"] == pytest.approx(pressure, abs=0.002)  # So the 0 of pen-up is left out.
    assert (set(stroke["tilt_x"]), set(stroke["tilt_y"]), stroke["pointer"]) == ({20}, {-35}, "pen")
    early.expect_colour(400, 300, "grey")


def test_pointers_without_a_sensor_record_no_pressure_or_tilt(early: Sketcher):
    for y, pointer in [(200, "touch"), (300, "mouse"), (400, "pen")]:
        early.draw(line(y), pointer=pointer)

    assert early.values("pointer") == ["touch", "mouse", "pen"]
    assert early.values("pressure") == early.values("tilt_x") == [None] * 3


def test_the_system_gets_no_touch_to_scribble_or_select_with(early: Sketcher):
    early.page.evaluate("addEventListener('touchstart', (event) => { window.kept = event.defaultPrevented })")
    early.tap(400, 300, "touch")

    assert early.page.evaluate("window.kept") is True
    expect(early.page.locator("#canvas")).to_have_css("touch-action", "none")
    expect(early.page.locator("#stage")).to_have_css("user-select", "none")


def test_once_a_pen_has_touched_the_toolbar_fingers_pan_until_switched_back(early: Sketcher):
    box = early.button("Pen").bounding_box()
    early.tap(box["x"] + 20, box["y"] + 20)
    early.draw(line(300), pointer="touch")
    assert (early.values("pointer"), early.view()["x"]) == ([], -200)

    early.choose("Draw with a finger")
    early.draw(line(400))
    early.draw(line(500), pointer="touch")
    assert early.values("pointer") == ["pen", "touch"]


def test_a_palm_that_lands_before_or_during_a_pen_stroke_neither_draws_nor_pans(early: Sketcher):
    early.touch("Start", (700, 600))
    early.touch("Move", (730, 640))
    early.draw(line(300), lift=False)
    early.touch("Start", (730, 640), (800, 700))
    early.touch("Move", (760, 660), (900, 800))
    early.lift((500, 300))
    early.touch("Move", (700, 600), (950, 850))
    early.touch("End")

    assert early.values("pointer") == ["pen"]
    assert early.view() == {"x": 0, "y": 0, "zoom": 1}


def test_a_pinch_zooms_about_the_fingers_and_leaves_no_dot(early: Sketcher):
    early.show(guessed(1))
    before = early.saved()
    early.pinch([(350, 200), (450, 200)], [(300, 400), (500, 400)])

    assert early.view()["zoom"] == pytest.approx(2)
    assert early.saved() == before
    early.expect_colour(220, 400, "blue")
    early.expect_colour(400, 200, "none")


def test_a_cancelled_or_lost_pointer_keeps_its_ink_and_the_canvas_alive(early: Sketcher):
    early.draw(line(200), pointer="touch", lift=False)
    early.touch("Cancel")
    early.fire(("pointerdown", at(300, 300)), ("pointermove", at(400, 300)), ("lostpointercapture", {}))
    early.fire(("pointerdown", at(300, 400)), ("pointermove", at(400, 400)))  # No end ever comes.
    early.draw(line(500))

    assert [set(y) for y in early.values("y")] == [{200}, {300}, {400}, {500}]


def test_safari_samples_that_come_twice_without_a_pointer_id_are_kept_once(early: Sketcher):
    early.fire(("pointerdown", at(300, 300)))
    early.page.evaluate("""() => {
        const now = Math.ceil(performance.now());
        const samples = [[310, 1], [320, 1], [330, 2]].map(([clientX, ms]) =>
            ({clientX, clientY: 300, timeStamp: now + ms, pressure: 0.5, tiltX: 0, tiltY: 0}));
        for (const batch of [samples, samples]) {
            const event = new PointerEvent("pointermove", {pointerId: 77, pointerType: "pen", buttons: 1});
            canvas.dispatchEvent(Object.assign(event, {getCoalescedEvents: () => batch}));
        }
    }""")
    early.fire(("pointerup", at(330, 300)))

    (stroke,) = early.saved()["strokes"]
    assert stroke["x"] == [300, 310, 320, 330]
    assert stroke["t"][1] == stroke["t"][2]


def test_the_eraser_end_erases_and_the_tip_then_draws_again(early: Sketcher):
    early.draw(line(300))
    early.fire(
        ("pointerdown", at(400, 250, button=5, buttons=32)),
        ("pointermove", at(400, 350, buttons=32)),
        ("pointerup", at(400, 350, button=5, buttons=0)),
    )
    early.expect(strokes=0, tool="pen")
    early.draw(line(400))
    early.expect(strokes=1)


def test_turning_or_enlarging_the_screen_keeps_the_ink_within_the_pixel_limit(early: Sketcher):
    early.show(guessed(0))
    early.page.set_viewport_size({"width": 900, "height": 1280})
    expect(early.page.locator("#canvas")).to_have_attribute("height", "1280")
    early.expect_colour(400, 200, "red")

    early.page.evaluate("window.devicePixelRatio = 4")
    early.page.set_viewport_size({"width": 1400, "height": 1000})
    early.page.wait_for_function("() => document.getElementById('canvas').width > 4000")
    assert early.page.evaluate("canvas.width * canvas.height") <= 16_777_216
    early.expect_colour(400, 200, "red")


def test_drawing_editing_and_keeping_work_with_only_what_plain_http_offers(closed: Sketcher):
    closed.page.add_init_script("""
        delete PointerEvent.prototype.getCoalescedEvents;
        for (const name of ["randomUUID", "subtle"]) delete Crypto.prototype[name];
        for (const name of ["clipboard", "storage"]) delete Navigator.prototype[name];
    """)
    closed.visit().draw(line(300))
    closed.press("Control+a", "Control+c", "Control+v")
    closed.expect(strokes=2, saved="true")
    closed.reload()
    closed.wait_for_colours(2)


def test_ink_drawn_zoomed_in_is_stored_in_page_units_and_the_wheel_moves_none_of_it(early: Sketcher):
    early.page.mouse.move(400, 300)
    early.page.keyboard.down("Control")
    early.page.mouse.wheel(0, -100)
    early.page.keyboard.up("Control")
    early.page.wait_for_function("() => strokewise.view.state.zoom > 1")
    zoom = early.view()["zoom"]
    early.draw(line(300, 400, 600))
    (stroke,) = early.saved()["strokes"]
    assert (stroke["x"][0], stroke["x"][-1], stroke["zoom"]) == pytest.approx(
        (400, 400 + 200 / zoom, zoom), abs=0.01
    )

    early.page.mouse.wheel(0, 5000)
    early.button("Back to the ink").click()
    expect(early.button("Back to the ink")).to_be_hidden()
    assert early.saved()["strokes"] == [stroke]
