"""A page as InkML that other programs can draw, and that reads back as the same page."""

import json
from collections.abc import Iterator

import numpy as np

from strokewise.formats.inkml import CHANNEL_OF_KEY, NAMESPACE, REMAINDER
from strokewise.formats.markup import XML_DECLARATION, escape
from strokewise.formats.native import LABELS, page_to_json
from strokewise.ink import Json, Page

_CHANNEL_ATTRIBUTES = {
    "x": 'units="mm"',
    "y": 'units="mm"',
    "t": 'units="ms" respectTo="#start"',
    "pressure": 'min="0" max="1"',
    "tilt_x": 'units="deg"',
    "tilt_y": 'units="deg"',
}
_ANNOTATION_OF_KEY = {"label": "truth", "predicted": "predicted"}


def write(page: Page) -> bytes:
    data = page_to_json(page)
    strokes = {f"t{index}": stroke for index, stroke in enumerate(data["strokes"])}
    lines = [
        XML_DECLARATION,
        f'<ink xmlns="{NAMESPACE}">',
        "<definitions>",
        '<timestamp xml:id="start" time="0"/>',
    ]
    for keys in dict.fromkeys(map(_channel_keys, strokes.values())):
        lines += _context(keys, page.units_per_mm)
    lines.append("</definitions>")
    lines += [_annotation(key, str(page.meta[key])) for key in ("title", "writer") if key in page.meta]
    lines += [_trace(name, stroke) for name, stroke in strokes.items()]
    lines += _class_groups(strokes)
    data["strokes"] = {name: _unwritten(stroke) for name, stroke in strokes.items()}
    lines += [_annotation(REMAINDER, json.dumps(data, separators=(",", ":"))), "</ink>\n"]
    return "\n".join(lines).encode()


def _channel_keys(stroke: Json) -> tuple[str, ...]:
    return tuple(key for key in CHANNEL_OF_KEY if stroke.get(key) is not None)


def _unwritten(stroke: Json) -> Json:
    written = (*_channel_keys(stroke), "label")
    return {key: value for key, value in stroke.items() if key not in written}


def _context(keys: tuple[str, ...], units_per_mm: float) -> Iterator[str]:
    name = "-".join(keys)
    yield f'<context xml:id="{name}"><inkSource xml:id="{name}-source"><traceFormat>'
    for key in keys:
        yield f'  <channel name="{CHANNEL_OF_KEY[key]}" type="decimal" {_CHANNEL_ATTRIBUTES[key]}/>'
    yield "</traceFormat><channelProperties>"
    resolution = f'name="resolution" value="{_decimal(units_per_mm)}" units="1/mm"'
    for axis in "XY":
        yield f'  <channelProperty channel="{axis}" {resolution}/>'
    yield "</channelProperties></inkSource></context>"


def _trace(name: str, stroke: Json) -> str:
    keys = _channel_keys(stroke)
    points = zip(*(map(_decimal, stroke[key]) for key in keys), strict=True)
    return f'<trace xml:id="{name}" contextRef="#{"-".join(keys)}">{", ".join(map(" ".join, points))}</trace>'


def _class_groups(strokes: dict[str, Json]) -> Iterator[str]:
    for key, kind in _ANNOTATION_OF_KEY.items():
        for label in LABELS:
            if names := [name for name, stroke in strokes.items() if stroke.get(key) == label]:
                yield f"<traceGroup>{_annotation(kind, label)}"
                yield from (f'  <traceView traceDataRef="#{name}"/>' for name in names)
                yield "</traceGroup>"


def _annotation(kind: str, text: str) -> str:
    return f'<annotation type="{kind}">{escape(text)}</annotation>'


def _decimal(value: float) -> str:
    """The shortest digits that give the value back, without the exponent that type "decimal" forbids."""
    text = str(value)
    return np.format_float_positional(value, trim="-") if "e" in text else text
