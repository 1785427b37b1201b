"""One edit, on a small page and on a large one."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import numpy as np

from strokewise.divide import load_divider
from strokewise.ink import Page, finish
from tests.benchmarks.ink import box_of, ending_alike
from tests.benchmarks.rig import Figure, Rig, milliseconds, show

SMALL, LARGE = 100, 2000
NEW_STROKES = 60
TO_SCREEN = """([box, strokes]) => {
  strokewise.view.fit(box);
  const place = ([x, y]) => strokewise.view.toScreen({ x, y });
  return strokes.map((points) => points.map(place).map(({ x, y }) => [x, y]));
}"""


def live(rig: Rig) -> Iterator[Figure]:
    small, large = (_pen_up_to_colour(rig, count) for count in (SMALL, LARGE))
    on_small = f"on {SMALL} strokes"
    name = f"page: pen-up to colour on {LARGE:,} strokes"
    yield Figure(
        f"{name}, median", median(large), "ms", Figure(on_small, median(small), "ms"), most_ratio=1.5
    )
    slowest = Figure(on_small, np.percentile(small, 95), "ms")
    yield Figure(f"{name}, 95th percentile", np.percentile(large, 95), "ms", slowest, most=33)

    small_edits, large_edits = _edits(SMALL), _edits(LARGE)
    for edit, time in large_edits.items():
        baseline = Figure(on_small, small_edits[edit], "ms")
        yield Figure(f"API: {edit} a stroke on {LARGE:,} strokes", time, "ms", baseline)


def _pen_up_to_colour(rig: Rig, count: int) -> list[float]:
    page, to_come = ending_alike(count, NEW_STROKES)
    with rig.settled_tab() as pad:
        show(pad, page)
        pad.page.wait_for_selector("body[data-saved=true]")
        placed = pad.page.evaluate(
            TO_SCREEN, [box_of(to_come), [stroke.points.tolist() for stroke in to_come]]
        )
        for number, (stroke, points) in enumerate(zip(to_come, placed, strict=True), count + 1):
            # A real pen has been on screen for some frames when it lifts.
            pad.draw(points, t=stroke.t, pressure=stroke.pressure, lift=False)
            pad.page.evaluate("new Promise(requestAnimationFrame)")
            pad.lift(points[-1])
            pad.wait_for_colours(number)
        return pad.page.evaluate(
            "performance.getEntriesByName('pen-up-to-colour').map((each) => each.duration)"
        )


def _edits(count: int) -> dict[str, float]:
    page, to_come = ending_alike(count, 20)
    strokes, follower = page.strokes, load_divider().follow()
    finish(follower(page))

    def timed() -> float:
        return milliseconds(lambda: finish(follower(Page(strokes[:]))), runs=1)

    times: dict[str, list[float]] = {"add": [], "move": [], "erase": []}
    for stroke in to_come:
        strokes.append(stroke)
        times["add"].append(timed())
        strokes[-40] = replace(strokes[-40], points=strokes[-40].points + 10)
        times["move"].append(timed())
        del strokes[-30]
        times["erase"].append(timed())
    return {edit: median(each) for edit, each in times.items()}
