"""Our own format, version 1: a page as JSON, both ways and without loss.

Unknown keys are kept in `extra`. So is a known key that spells out its default, such as `"symbols": []`,
which is how a page is written back with the keys that it came with.
"""

import json
from typing import Any, NamedTuple

import numpy as np

from strokewise.formats import limits
from strokewise.formats.checks import (
    check_page_points,
    identifier,
    number,
    numbers,
    one_of,
    parse_json,
    shown,
    typed,
    within,
    writable,
)
from strokewise.formats.symbols import check_symbols
from strokewise.ink import CSS_UNITS_PER_MM, Floats, InkError, Json, Label, Page, Stroke

FORMAT = "strokewise"
VERSION = 1
LABELS: tuple[Label, Label] = ("text", "shape")
CHANNEL_RANGES = {
    "x": (-limits.MAX_COORDINATE, limits.MAX_COORDINATE),
    "y": (-limits.MAX_COORDINATE, limits.MAX_COORDINATE),
    "t": (-limits.MAX_TIME, limits.MAX_TIME),
    "pressure": (0, 1),
    "tilt_x": (-90, 90),
    "tilt_y": (-90, 90),
}
_PAGE_DEFAULTS: Json = {"units_per_mm": CSS_UNITS_PER_MM, "meta": {}, "symbols": [], "recognised": []}
_STROKE_FIELDS = frozenset(("id", "x", "y", "t", "pressure", "label", "predicted", "p_text"))


class Unparsed(NamedTuple):
    """A page still as JSON text, which is cheap to send to another process."""

    place: str
    text: str

    def parse(self) -> Page:
        with within(self.place):
            return page_from_json(parse_json(self.text))


def page_from_json(data: Any) -> Page:
    _check_header(typed(data, dict, "a page"))
    page = Page(_strokes_from_json(typed(data["strokes"], list, "strokes")))
    stroke_ids = {stroke.id for stroke in page.strokes}
    for key, value in data.items():
        if key in ("format", "version", "strokes"):
            continue
        if key not in _PAGE_DEFAULTS or value is None or value == _PAGE_DEFAULTS[key]:
            page.extra[key] = writable(value, shown(key))
        elif key == "units_per_mm":
            page.units_per_mm = number(value, limits.MIN_SCALE, limits.MAX_SCALE, key)
        elif key == "meta":
            page.meta = writable(typed(value, dict, key), key)
        else:
            setattr(page, key, check_symbols(value, stroke_ids, key))
    return page


def stroke_from_json(data: Any, position: int = 0) -> Stroke:
    """`position` is the id of a stroke that has none."""
    channels = _channels(typed(data, dict, "a stroke"))
    points = np.empty((len(channels["x"]), 2))
    points[:, 0], points[:, 1] = channels["x"], channels["y"]
    stroke = Stroke(position, points, channels.get("t"), channels.get("pressure"))
    for key, value in data.items():
        if key in CHANNEL_RANGES or value is None:
            if key not in _STROKE_FIELDS:
                stroke.extra[key] = value
        elif key == "id":
            stroke.id = identifier(value, key)
        elif key in ("label", "predicted"):
            setattr(stroke, key, one_of(value, LABELS, key))
        elif key == "p_text":
            stroke.p_text = number(value, 0, 1, key)
        elif key == "zoom" and value != 1:
            stroke.zoom = number(value, limits.MIN_SCALE, limits.MAX_SCALE, key)
        else:
            stroke.extra[key] = writable(value, shown(key))
    return stroke


def page_to_json(page: Page) -> Json:
    data: Json = {"format": FORMAT, "version": VERSION}
    if page.units_per_mm != CSS_UNITS_PER_MM:
        data["units_per_mm"] = _plain(page.units_per_mm)
    if page.meta:
        data["meta"] = page.meta
    data["strokes"] = [stroke_to_json(stroke) for stroke in page.strokes]
    if page.symbols:
        data["symbols"] = page.symbols
    if page.recognised:
        data["recognised"] = page.recognised
    return data | {key: value for key, value in page.extra.items() if key not in data}


def stroke_to_json(stroke: Stroke) -> Json:
    data: Json = {"id": int(stroke.id)}
    x, y = stroke.points.T
    for key, values in (("x", x), ("y", y), ("t", stroke.t), ("pressure", stroke.pressure)):
        if values is not None:
            data[key] = plain_list(values)
    data.update(stroke.extra)
    if stroke.zoom != 1:
        data["zoom"] = _plain(stroke.zoom)
    if stroke.label:
        data["label"] = stroke.label
    if stroke.predicted:
        data["predicted"] = stroke.predicted
    if stroke.p_text is not None:
        data["p_text"] = _plain(stroke.p_text)
    return data


def encode_page(page: Page) -> bytes:
    """One line of JSON Lines, with its line break. It is also a whole .json file."""
    text = json.dumps(page_to_json(page), separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    # Half a surrogate pair has no UTF-8, and Python's escape for it is JSON's too.
    return text.encode(errors="backslashreplace") + b"\n"


def _check_header(data: Json) -> None:
    if data.get("format", FORMAT) != FORMAT:
        raise InkError(f'not Strokewise ink: format is {shown(data["format"])}, not "{FORMAT}"')
    version = identifier(data.get("version", VERSION), "version")
    if version > VERSION:
        raise InkError(
            f"format version {version} is newer than this Strokewise, which reads version {VERSION}; "
            "update Strokewise to open it"
        )
    one_of(version, (VERSION,), "version")
    if "strokes" not in data:
        raise InkError('not Strokewise ink: it has no "strokes"')


def _strokes_from_json(listed: list[Any]) -> list[Stroke]:
    if len(listed) > limits.MAX_STROKES:
        raise InkError(f"{len(listed):,} strokes, but a page may have at most {limits.MAX_STROKES:,}")
    strokes: list[Stroke] = []
    position_of: dict[int, int] = {}
    points = 0
    try:
        for position, data in enumerate(listed):
            stroke = stroke_from_json(data, position)
            if position_of.setdefault(stroke.id, position) != position:
                raise InkError(f"duplicate id {stroke.id}: stroke {position_of[stroke.id]} has it too")
            points += len(stroke.points)
            check_page_points(points)
            strokes.append(stroke)
    except InkError as error:
        raise InkError(f"stroke {len(strokes)}: {error}") from None
    return strokes


def _channels(data: Json) -> dict[str, Floats]:
    for key in ("x", "y"):
        if data.get(key) is None:
            raise InkError(f"{key} is missing")
    count = len(typed(data["x"], list, "x"))
    if not 0 < count <= limits.MAX_STROKE_POINTS:
        raise InkError(f"{count:,} points, but a stroke has from 1 to {limits.MAX_STROKE_POINTS:,}")
    channels = {}
    for key, (low, high) in CHANNEL_RANGES.items():
        if (values := data.get(key)) is not None:
            channels[key] = numbers(values, low, high, key)
            if len(values) != count:
                raise InkError(f"arrays of unequal length: x has {count} values and {key} has {len(values)}")
    return channels


def _plain(value: float) -> float:
    """A whole number as an int, so that 10 is not written back as 10.0."""
    return float(value) if value % 1 else int(value)


def plain_list(values: Floats) -> list[float]:
    return [int(value) if value.is_integer() else value for value in values.astype(float).tolist()]
