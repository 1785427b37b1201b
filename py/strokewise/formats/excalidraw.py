"""Excalidraw scenes: the freehand strokes, in CSS pixels. The files hold no times of samples."""

from collections import Counter
from collections.abc import Iterator
from math import cos, sin
from typing import Any

import numpy as np

from strokewise.formats.checks import number, numbers, parse_json, typed, within
from strokewise.formats.limits import MAX_COORDINATE
from strokewise.ink import CSS_UNITS_PER_MM, InkError, Json

_NOT_INK = {
    "text": "text box",
    "image": "image",
    "frame": "frame",
    **{kind: f"ready-made {kind}" for kind in ("rectangle", "diamond", "ellipse", "line", "arrow")},
}
_RANGE = (-MAX_COORDINATE, MAX_COORDINATE)
# Far finer than any pen, and drops the noise that adding and rotating leave in the last digits.
_DECIMALS = 4


def read(data: bytes, left_out: Counter[str]) -> Iterator[Json]:
    scene = parse_json(data)
    if not isinstance(scene, dict) or scene.get("type") not in ("excalidraw", "excalidraw/clipboard"):
        raise InkError('not an Excalidraw scene: "type" must be "excalidraw"')
    strokes = []
    for index, element in enumerate(typed(scene.get("elements"), list, "elements")):
        with within(f"element {index}"):
            if typed(element, dict, "an element").get("isDeleted"):
                continue
            if element.get("type") != "freedraw":
                left_out[_NOT_INK.get(str(element.get("type")), "other element")] += 1
            elif typed(element.get("points"), list, "points"):
                strokes.append(_stroke(element))
            else:
                left_out["empty stroke"] += 1
    yield {"units_per_mm": CSS_UNITS_PER_MM, "strokes": strokes}


def _stroke(element: Json) -> Json:
    pairs: list[Any] = element["points"]
    # Early versions kept the pressure as a third number.
    if not all(isinstance(pair, list) and len(pair) >= 2 for pair in pairs):
        raise InkError("each of points must be a list of x and y")
    columns = [
        numbers([pair[axis] for pair in pairs], *_RANGE, f"{name} of points")
        for axis, name in enumerate("xy")
    ]
    points = np.stack(columns, axis=1)
    if angle := number(element.get("angle", 0), *_RANGE, "angle"):
        centre = (points.min(axis=0) + points.max(axis=0)) / 2
        points = (points - centre) @ [[cos(angle), sin(angle)], [-sin(angle), cos(angle)]] + centre
    points += [number(element.get(key), *_RANGE, key) for key in "xy"]
    x, y = points.round(_DECIMALS).T.tolist()
    stroke = {"x": x, "y": y}
    if element.get("pressures") and not element.get("simulatePressure"):
        pressures = numbers(element["pressures"], *_RANGE, "pressures").take(range(len(x)), mode="clip")
        stroke["pressure"] = pressures.clip(0, 1).round(_DECIMALS).tolist()
    return stroke
