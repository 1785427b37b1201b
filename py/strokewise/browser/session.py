"""The page's ink, mirrored in Python, and the work that the page has asked for.

The worker passes each message of the page to `receive`, and calls `step` until nothing is left.
Work runs a step at a time, and dividing goes first, so that no job delays a stroke's colour for long.
"""

import json
import traceback
from collections import deque
from collections.abc import Generator
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from strokewise.divide import DIVIDERS, Divider, divider_from_model, load_divider, with_classes
from strokewise.divide.base import Follower
from strokewise.formats import stroke_from_json
from strokewise.ink import Floats, InkError, Json, Page, Steps, Stroke
from strokewise.ink.models import parse_model


def make_divider(name: str | None = None, model: str | None = None, title: str | None = None) -> Divider:
    """The divider in the text of a model file, which messages call `title`, or else the one named."""
    if model is not None:
        title = title or name or "model"
        return divider_from_model(parse_model(model.encode(), title), title)
    if name not in (None, *DIVIDERS):
        raise InkError(f"{name}: no such divider; open its model file, or choose from {', '.join(DIVIDERS)}")
    return load_divider(name or "default")


class Session:
    def __init__(self) -> None:
        self._divider: Divider | InkError = load_divider()
        self.grouping = "single"
        self._follower: Follower | None = None
        self._ink = Page()
        """Strokes as they came. The follower knows them by identity, so classes go on copies."""
        self._strokes: dict[int, Stroke] = {}
        self._classed: dict[Stroke, Stroke] = {}
        self._p_text: dict[Stroke, float] = {}
        self._version = 0
        self._division: Steps[Floats] | None = None
        self._calls: dict[int, Steps[Any]] = {}
        self._replies: deque[Json] = deque()

    @property
    def divider(self) -> Divider:
        """Raises after a bad choice, since another divider's answers must not pass for the chosen one's."""
        if isinstance(self._divider, InkError):
            raise self._divider
        return self._divider

    @property
    def page(self) -> Page:
        """The ink as it is now, with `predicted` and `p_text`. Later edits leave this copy alone."""
        return replace(self._ink, strokes=[self._classed.get(s, s) for s in self._ink.strokes])

    def receive(self, message: str, data: bytes | None = None) -> None:
        request = json.loads(message)
        match request.pop("kind"):
            case "ink":
                self._edit(**request)
            case "divider":
                self._choose(**request)
            case "call":
                args = request["args"] if data is None else {**request["args"], "data": data}
                self._calls[request["id"]] = self._call(request["name"], args)
            case "cancel":
                self._calls.pop(request["id"], None)

    def step(self) -> tuple[str, dict[str, bytes]] | None:
        """The next reply as JSON, with the bytes in its result apart; None when there is nothing to do."""
        if self._replies:
            reply = self._replies.popleft()
        elif self._division is not None:
            reply = self._step_division(self._division)
        elif self._calls:
            return self._step_call()
        else:
            return None
        return json.dumps(reply), {}

    def divide_again(self) -> None:
        self._division = self._divide(self._ink)

    def _edit(
        self,
        version: int,
        removed: list[int],
        added: list[Json],
        order: list[int] | None,
        units_per_mm: float,
    ) -> None:
        """Added strokes go at the end, unless `order` lists every id."""
        for stroke in (self._strokes.pop(key) for key in removed if key in self._strokes):
            self._classed.pop(stroke, None)
            self._p_text.pop(stroke, None)
        for fields in added:
            try:
                self._strokes[fields["id"]] = stroke_from_json(fields)
            except InkError as error:
                self._replies.append({"kind": "refused", "message": str(error)})
        if order is not None:
            self._strokes = {key: self._strokes[key] for key in order if key in self._strokes}
        self._version = version
        self._ink = Page(list(self._strokes.values()), units_per_mm)
        self.divide_again()

    def _choose(self, grouping: str = "single", **choice: str) -> None:
        try:
            self._divider = make_divider(**choice)
        except InkError as error:
            self._divider = error
        self.grouping = grouping
        self._follower = None
        self._p_text.clear()
        self.divide_again()

    def _divide(self, page: Page) -> Steps[Floats]:
        self._follower = self._follower or self.divider.follow()
        if not page.strokes:
            return np.empty(0)
        if self.grouping == "single":
            return (yield from self._follower(page))
        from strokewise.divide.grouping import group_strokes

        return self.divider.divide_groups(page, group_strokes(page, self.grouping))

    def _step_division(self, division: Steps[Floats]) -> Json:
        try:
            return {"kind": "dividing", "done": next(division)}
        except StopIteration as finished:
            reply = {"kind": "classes", "version": self._version, "classes": self._changes(finished.value)}
        except Exception as error:
            self._follower = None
            reply = {"kind": "refused", **_failure(error)}
        self._division = None
        return reply

    def _changes(self, p_text: Floats) -> list[Json]:
        strokes = self._ink.strokes
        changed = np.flatnonzero(p_text != np.array(list(map(self._p_text.get, strokes)), dtype=float))
        originals = [strokes[index] for index in changed.tolist()]
        classed = with_classes(Page(originals), p_text[changed]).strokes
        self._p_text.update(zip(originals, p_text[changed].tolist(), strict=True))
        self._classed.update(zip(originals, classed, strict=True))
        return [{"id": stroke.id, "p_text": stroke.p_text} for stroke in classed]

    def _call(self, name: str, args: Json) -> Steps[Any]:
        module, function = name.rsplit(".", 1)
        result = getattr(import_module(f"strokewise.browser.{module}"), function)(self, **args)
        return (yield from result) if isinstance(result, Generator) else result

    def _step_call(self) -> tuple[str, dict[str, bytes]]:
        """Calls take turns, so that a short one does not wait for a long one."""
        key = next(iter(self._calls))
        call = self._calls.pop(key)
        try:
            try:
                done = next(call)
            except StopIteration as finished:
                result, binary = _split_bytes(finished.value)
                return json.dumps({"kind": "result", "id": key, "result": result}, allow_nan=False), binary
        except Exception as error:
            return json.dumps({"kind": "error", "id": key, **_failure(error)}), {}
        self._calls[key] = call
        return json.dumps({"kind": "working", "id": key, "done": float(done)}), {}


def _split_bytes(result: Any) -> tuple[Any, dict[str, bytes]]:
    """JSON cannot hold bytes, which may be the whole result (under the key "") or values of its top level."""
    if isinstance(result, bytes):
        return None, {"": result}
    if not isinstance(result, dict):
        return result, {}
    binary = {key: value for key, value in result.items() if isinstance(value, bytes)}
    return {key: value for key, value in result.items() if key not in binary}, binary


def _failure(error: Exception) -> Json:
    if isinstance(error, InkError):
        return {"message": str(error)}
    return {
        "message": f"Strokewise went wrong: {error!r}",
        "trace": "".join(traceback.format_exception(error)),
    }
