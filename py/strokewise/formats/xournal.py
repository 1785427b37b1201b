"""Xournal++ notebooks: each page's pen strokes. The files hold no times."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from strokewise.formats.checks import check_page_points, within
from strokewise.formats.xml_tree import numbers_in, parse_xml, place_of
from strokewise.ink import InkError, Json

POINTS_PER_MM = 72 / 25.4
_NOT_INK = {"image": "image", "teximage": "typeset formula", "text": "text box", "link": "link"}
# An eraser stroke is white paint, and a highlight is neither writing nor drawing.
_NOT_PENS = {"eraser": "whiteout stroke", "highlighter": "highlighter stroke"}
_BACKGROUNDS = {"pdf": "PDF background", "pixmap": "background image"}


def read(data: bytes, left_out: Counter[str]) -> Iterator[Json]:
    pages = parse_xml(data, "xournal", "a Xournal++ notebook").findall("page")
    if not pages:
        raise InkError("the notebook has no pages")
    for number, page in enumerate(pages, 1):
        strokes = []
        points = 0
        for background in page.iterfind("background"):
            if name := _BACKGROUNDS.get(background.get("type", "")):
                left_out[name] += 1
        for element in page.iterfind("layer/*"):
            if element.tag != "stroke":
                if name := _NOT_INK.get(element.tag):
                    left_out[name] += 1
            elif name := _NOT_PENS.get(element.get("tool", "pen")):
                left_out[name] += 1
            elif not (element.text or "").strip():
                left_out["empty stroke"] += 1
            else:
                with within(f"page {number}: {place_of(element)}"):
                    strokes.append(_stroke(element))
                    points += len(strokes[-1]["x"])
                    check_page_points(points)
        yield {"units_per_mm": POINTS_PER_MM, "meta": {"page": number}, "strokes": strokes}


def _stroke(element: Element) -> Json:
    values = numbers_in(element.text)
    if len(values) % 2:
        raise InkError(f"{len(values)} coordinates, which is not a whole number of points")
    stroke = {"x": values[::2].tolist(), "y": values[1::2].tolist()}
    # The pen's full width, then the width of each segment, which pressure has narrowed.
    widths = numbers_in(element.get("width"))
    if len(widths) > 1 and np.isfinite(widths).all() and widths[0] > 0:
        segments = widths[1:].clip(0, widths[0]) / widths[0]
        at_points = segments.take(range(len(values) // 2), mode="clip")
        stroke["pressure"] = at_points.round(4).tolist()
    return stroke
