import json
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.sketching.sketcher import Sketcher, guessed, line

DEAF_TO_OTHER_TABS = "BroadcastChannel.prototype.postMessage = () => {}"


def test_a_reload_brings_back_ink_labels_colours_and_view_before_python_does(early: Sketcher):
    page = guessed(0.9, 0.1) | {
        "meta": {"writer": "w"},
        "symbols": [{"strokes": [0], "text": "a"}],
        "own": [1],
    }
    page["strokes"].reverse()
    early.show(page, "Plan")
    early.draw(line(500))
    early.press("c")
    early.tap(400, 200)
    early.press("ArrowUp")
    before, view = early.saved(), early.view()
    early.reload()

    assert (early.saved(), early.view()) == (before, view)
    early.expect_colour(400, 260 - view["y"], "red")
    early.draw(line(600))
    *_, old, new = early.values("t")
    assert new[0] >= old[-1] + 5000


def test_a_killed_tab_loses_nothing(early: Sketcher):
    early.draw(line(300))
    early.expect(strokes=1, saved="true")
    before = early.saved()
    with early.page.expect_event("crash"), suppress(Error):
        early.page.goto("chrome://crash")

    assert early.another_tab().saved() == before


def test_two_tabs_follow_each_other(early: Sketcher):
    early.draw(line(200))
    early.expect(saved="true")
    other = early.another_tab()
    other.draw(line(300))
    early.expect(strokes=2)
    early.draw(line(400))
    other.expect(strokes=3)

    assert list(early.sketches().values()) == [3]


def test_tabs_that_edit_at_once_each_keep_their_ink(early: Sketcher):
    early.show(guessed(1), "Plan")
    early.expect(saved="true")
    other = early.another_tab()
    other.page.evaluate(DEAF_TO_OTHER_TABS)
    other.draw(line(300))
    other.expect(strokes=2, saved="true")
    early.draw(line(400))
    expect(early.page.get_by_text("Both are kept")).to_be_visible()
    assert early.sketches() == {"Plan": 2, "Plan (copy)": 2}

    for tab, y in [(other, 300), (early, 400)]:
        tab.reload()
        assert [points[0] for points in tab.values("y")] == [200, y]


def test_a_sketch_deleted_in_another_tab_comes_back_whole_if_drawn_on(early: Sketcher):
    early.show(guessed(1, 0), "Plan")
    early.expect(saved="true")
    other = early.another_tab()
    other.press("o")
    other.button("More for Plan").click()
    other.page.get_by_role("menuitem", name="Delete").click()
    other.button("Delete").click()
    expect(other.page.get_by_text("Nothing yet")).to_be_visible()

    early.draw(line(500))
    early.expect(strokes=3, saved="true")
    early.reload()
    early.expect(strokes=3)


def test_saving_a_stroke_writes_no_more_on_a_large_page(early: Sketcher):
    early.page.evaluate("""() => {
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (value, key) {
            window.written += JSON.stringify(value).length;
            return put.call(this, value, key);
        };
    }""")
    written = []
    for strokes in (64, 1024):
        early.show(guessed(*[0.9] * strokes) | {"symbols": [{"strokes": [n]} for n in range(strokes)]})
        early.expect(saved="true")
        early.page.evaluate("window.written = 0")
        early.draw(line(230))
        early.expect(strokes=strokes + 1, saved="true")
        written.append(early.page.evaluate("window.written"))

    assert 0 < written[1] < 1.5 * written[0]


def test_sketches_are_named_listed_and_switched_and_names_stay_text(early: Sketcher):
    name = "<img src=x onerror=alert(1)>"
    early.draw(line(300))
    early.choose("Rename")
    early.page.get_by_label("Name", exact=True).fill(name)
    early.press("Enter")
    early.choose("New sketch")
    early.expect(strokes=0)
    assert early.sketches() == {name: 1}

    early.reload()
    early.choose("Your sketches")
    early.page.locator(".card", has_text=name).click()
    early.expect(strokes=1)
    assert early.saved()["meta"]["title"] == name
    assert early.page.locator("img[src=x]").count() == 0


def test_the_browser_is_asked_to_keep_the_ink_once_there_is_some(early: Sketcher):
    early.page.evaluate(
        "navigator.storage.persist = async () => { window.asked = true }; window.asked = false"
    )
    early.draw(line(300))
    early.page.wait_for_function("() => window.asked")


def test_full_storage_is_said_and_saving_catches_up_when_there_is_room(early: Sketcher):
    origin = early.page.evaluate("location.origin")
    early.cdp.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    early.draw(line(300))
    expect(early.page.get_by_role("alert")).to_contain_text("storage is full")
    assert json.loads(early.download(early.button("Save ink").click).read_text()) == early.saved()

    early.cdp.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    early.draw(line(400))
    expect(early.page.get_by_role("alert")).to_be_hidden()
    early.reload()
    early.expect(strokes=2)


def test_blocked_storage_is_said_and_every_sketch_can_still_be_backed_up(closed: Sketcher, server):
    server.hold("python/")
    closed.page.add_init_script("""for (const name of ["indexedDB", "localStorage", "sessionStorage"])
        Object.defineProperty(window, name, {
            get() { throw new DOMException("Access is denied", "SecurityError") },
        })""")
    closed.visit()
    expect(closed.page.get_by_role("alert")).to_contain_text("storage is blocked")
    closed.draw(line(300))
    closed.press("n")
    closed.draw(line(400))

    lines = closed.download(closed.button("Back up all").click).read_text().splitlines()
    assert sorted(json.loads(page)["strokes"][0]["y"][0] for page in lines) == [300, 400]


def test_a_backup_restores_what_is_missing_and_duplicates_nothing(sketcher: Sketcher):
    sketcher.show(guessed(1), "One")
    sketcher.show(guessed(1, 0) | {"symbols": [{"strokes": [0], "text": "a"}]}, "Two")
    sketcher.press("o")
    backup = sketcher.download(sketcher.button("Back up all").click).read_bytes()
    sketcher.button("More for One").click()
    sketcher.page.get_by_role("menuitem", name="Delete").click()
    sketcher.button("Delete").click()
    expect(sketcher.button("More for One")).to_be_hidden()

    with sketcher.page.expect_file_chooser() as picker:
        sketcher.button("Restore").click()
    picker.value.set_files({"name": "backup.jsonl", "mimeType": "text/plain", "buffer": backup})
    expect(sketcher.page.get_by_text("Restored 1 sketch. 1 was here already.")).to_be_visible()
    assert sketcher.sketches() == {"One": 1, "Two": 2}
    assert "strokewise_backup" not in sketcher.saved()
