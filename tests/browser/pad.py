"""Drives the page as a person would, with real pen, touch and mouse events from Chromium's input pipeline."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from playwright.sync_api import Page as Tab

from strokewise.ink import Page

Event = tuple[str, dict[str, Any]]
TIMEOUT_MS = 90_000
SAMPLE_MS = 8
"""The time between samples, and `PAUSE_MS` between strokes, where the ink gives none."""
PAUSE_MS = 300
BUTTONS = {"left": 1, "right": 2, "middle": 4}


class Pad:
    """Points are CSS pixels from the top left of the viewport."""

    def __init__(self, page: Tab, url: str) -> None:
        self.page = page
        self.url = url
        self.cdp = page.context.new_cdp_session(page)
        self._clock_ms = 0.0

    def open(self, address: str = "", ready: bool = True) -> "Pad":
        """`address` is a whole URL, or what follows the site's, such as "#fragment"."""
        self.page.goto(address if "://" in address else self.url + address)
        return self.wait_until_ready() if ready else self

    def wait_until_ready(self) -> "Pad":
        self.page.wait_for_selector("body:is([data-engine=ready], [data-engine=failed])", state="attached")
        assert self.page.get_attribute("body", "data-engine") == "ready", self.page.inner_text("body")
        return self

    def counts(self) -> dict[str, int]:
        data = self.page.evaluate("({...document.body.dataset})")
        return {name: int(data[name]) for name in ("strokes", "text", "shape")}

    def wait_for_colours(self, strokes: int | None = None) -> None:
        """Until every stroke has a class, and there are `strokes` of them if that is given."""
        self.page.wait_for_function(
            """(n) => { const { strokes, text, shape } = document.body.dataset;
                return +strokes === (n ?? +strokes) && +text + +shape === +strokes }""",
            arg=strokes,
        )

    def draw(
        self,
        points: ArrayLike,
        *,
        pointer: str = "pen",
        t: ArrayLike | None = None,
        pressure: ArrayLike | None = None,
        tilt: tuple[float, float] = (0, 0),
        pause_ms: float = PAUSE_MS,
        button: str = "left",
        lift: bool = True,
    ) -> None:
        """One stroke of a "pen", "touch" or "mouse". With `lift=False` it stays down until `lift`."""
        path = np.asarray(points, dtype=float).tolist()
        offsets = np.arange(len(path)) * SAMPLE_MS if t is None else np.asarray(t) - np.asarray(t)[0]
        forces = np.broadcast_to(0.5 if pressure is None else pressure, len(path)).tolist()
        start = max(self._clock_ms + pause_ms, time.time() * 1000)
        events = []
        for index, (point, offset, force) in enumerate(zip(path, offsets.tolist(), forces, strict=True)):
            self._clock_ms = start + offset
            events.append(self._event(pointer, "move" if index else "down", point, force, tilt, button))
        self.send(events)
        if lift:
            self.lift(path[-1], pointer, button)

    def move(self, point: Sequence[float], pointer: str = "pen") -> None:
        """One more sample of a stroke that is down. This waits for a frame."""
        self._clock_ms = max(self._clock_ms + SAMPLE_MS, time.time() * 1000)
        self.send([self._event(pointer, "move", point, 0.5, (0, 0), "left")])

    def lift(self, point: Sequence[float], pointer: str = "pen", button: str = "left") -> None:
        self.send([self._event(pointer, "up", point, 0, (0, 0), button)])

    def tap(self, x: float, y: float, pointer: str = "pen") -> None:
        self.draw([(x, y)], pointer=pointer)

    def replay(self, ink: Page, pointer: str = "pen", margin: float = 110) -> list[np.ndarray]:
        """Draw a page with its times and pressures, shrunk to clear the toolbars. Gives the points drawn."""
        everything = np.concatenate([stroke.points for stroke in ink.strokes])
        size = self.page.viewport_size
        room = np.array([size["width"], size["height"]]) - 2 * margin
        scale = min(1.0, *(room / np.maximum(np.ptp(everything, axis=0), 1)))
        placed = [(stroke.points - everything.min(axis=0)) * scale + margin for stroke in ink.strokes]
        ended = None
        for stroke, points in zip(ink.strokes, placed, strict=True):
            timed = ended is not None and stroke.t is not None
            pause_ms = max(0.0, float(stroke.t[0] - ended)) if timed else PAUSE_MS
            self.draw(points, pointer=pointer, t=stroke.t, pressure=stroke.pressure, pause_ms=pause_ms)
            ended = None if stroke.t is None else stroke.t[-1]
        return placed

    def touch(self, phase: str, *fingers: Sequence[float]) -> None:
        """`phase` is "Start", "Move", "End" or "Cancel"; `fingers` are all those then on the glass."""
        self._clock_ms = max(self._clock_ms + SAMPLE_MS, time.time() * 1000)
        self.send([self._touch(phase, [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)])])

    def pinch(self, start: ArrayLike, end: ArrayLike, steps: int = 8) -> None:
        """Two fingers land one after the other at `start`, and slide to `end`: each is a pair of points."""
        path = np.linspace(np.asarray(start, dtype=float), np.asarray(end, dtype=float), steps + 1).tolist()
        self.touch("Start", path[0][0])
        self.touch("Start", *path[0])
        for fingers in path[1:]:
            self.touch("Move", *fingers)
        self.touch("End")

    def send(self, events: Iterable[Event]) -> None:
        """Sends all at once, as a fast pen does: awaited one by one, each would take a whole frame."""

        async def send_all() -> None:
            await asyncio.gather(
                *(
                    self.cdp._impl_obj.send(method=name, params=fields, timeout=None)
                    for name, fields in events
                )
            )

        self.cdp._sync(send_all())

    def _event(
        self,
        pointer: str,
        phase: str,
        point: Sequence[float],
        force: float,
        tilt: Sequence[float],
        button: str,
    ) -> Event:
        place = {"x": point[0], "y": point[1]}
        if pointer == "touch":
            name = {"down": "Start", "move": "Move", "up": "End"}[phase]
            return self._touch(name, [] if phase == "up" else [{**place, "id": 0}])
        return "Input.dispatchMouseEvent", {
            **place,
            "type": {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[phase],
            "pointerType": pointer,
            "button": button,
            "buttons": 0 if phase == "up" else BUTTONS[button],
            "clickCount": int(phase != "move"),
            "force": force,
            "tiltX": tilt[0],
            "tiltY": tilt[1],
            "timestamp": self._clock_ms / 1000,
        }

    def _touch(self, phase: str, fingers: list[dict[str, float]]) -> Event:
        fields = {"type": f"touch{phase}", "touchPoints": fingers, "timestamp": self._clock_ms / 1000}
        return "Input.dispatchTouchEvent", fields
