"""The main thread's work for each frame of a gesture, from Chromium's own trace."""

import json
from collections.abc import Callable, Iterator

import numpy as np

from tests.benchmarks.ink import box_of, ending_alike
from tests.benchmarks.rig import Figure, Rig, show
from tests.browser.pad import Pad

SMALL, LARGE = 50, 5000
STROKES, FRAMES_A_STROKE = 4, 20
TOOL_KEYS = {"drawing": "p", "panning": "h", "erasing": "e"}
CENTRE = """({ minX, minY, maxX, maxY }) => strokewise.view.set({
  x: (minX + maxX - innerWidth) / 2, y: (minY + maxY - innerHeight) / 2, zoom: 1,
})"""
SOME_FRAMES = "async () => { for (let n = 0; n < 30; n++) await new Promise(requestAnimationFrame); }"


def frames(rig: Rig) -> Iterator[Figure]:
    small = _gestures(rig, SMALL, fitted=False)
    for view, fitted in (("at zoom 1", False), ("all in view", True)):
        large = _gestures(rig, LARGE, fitted)
        for name, tasks in large.items():
            ours, baseline = (sum(each) / (STROKES * FRAMES_A_STROKE) for each in (tasks, small[name]))
            on_small = Figure(f"on {SMALL} strokes", baseline, "ms")
            yield Figure(
                f"page: a frame of {name} on {LARGE:,} strokes, {view}", ours, "ms", on_small, most_ratio=2
            )
        on_small = Figure(f"on {SMALL} strokes", max(small["drawing"]), "ms")
        yield Figure(
            f"page: longest task while drawing, {view}", max(large["drawing"]), "ms", on_small, most=50
        )


def _gestures(rig: Rig, count: int, fitted: bool) -> dict[str, list[float]]:
    page, _ = ending_alike(count)
    with rig.settled_tab() as pad:
        show(pad, page)
        pad.page.wait_for_selector("body[data-saved=true]")
        if not fitted:
            pad.page.evaluate(CENTRE, box_of(page.strokes[-SMALL:]))
        tasks = {}
        for name, key in TOOL_KEYS.items():
            pad.page.keyboard.press(key)
            pad.page.evaluate(SOME_FRAMES)
            tasks[name] = _main_thread_tasks(rig, pad, _sweep)
        assert pad.counts()["strokes"] < count, "the eraser must have met the page's own ink"
        return tasks


def _sweep(pad: Pad) -> None:
    """To and fro across the middle of the window, one sample a frame."""
    for number in range(STROKES):
        x = np.linspace(400, 880, FRAMES_A_STROKE)[:: (-1) ** number]
        path = np.column_stack((x, 450 + 70 * np.sin(x / 40 + number))).tolist()
        pad.draw(path[:1], lift=False)
        for point in path[1:]:
            pad.move(point)
        pad.lift(path[-1])
    pad.wait_for_colours()


def _main_thread_tasks(rig: Rig, pad: Pad, action: Callable[[Pad], None]) -> list[float]:
    """The length of each, in milliseconds."""
    rig.browser.start_tracing(page=pad.page, categories=["disabled-by-default-devtools.timeline"])
    action(pad)
    events = json.loads(rig.browser.stop_tracing())["traceEvents"]
    main = {
        (e["pid"], e["tid"])
        for e in events
        if e["name"] == "thread_name" and e["args"]["name"] == "CrRendererMain"
    }
    return [e.get("dur", 0) / 1000 for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in main]
