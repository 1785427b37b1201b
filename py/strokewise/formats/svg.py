"""Ink as SVG at its physical size, with text and shapes as separate layers."""

import numpy as np

from strokewise.formats.markup import XML_DECLARATION, escape, path_data
from strokewise.ink import Label, Page, Stroke
from strokewise.ink.geometry import bounds

PEN_WIDTH_MM = 0.5
MARGIN_MM = 4
# Bottom first, so that no shape covers writing.
LAYERS: dict[Label | None, tuple[str, str]] = {
    None: ("unclassified", "#343a40"),
    "shape": ("shapes", "#e5492f"),
    "text": ("text", "#1a3fb8"),
}
_NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


def write(page: Page) -> bytes:
    points = np.concatenate([stroke.points for stroke in page.strokes] or [np.zeros((1, 2))])
    box = bounds(points) / page.units_per_mm
    corner = box[:2] - MARGIN_MM
    width, height = (f"{side:.2f}" for side in box[2:] + MARGIN_MM - corner)
    lines = [
        XML_DECLARATION,
        f'<svg {_NAMESPACES} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" '
        f'fill="none" stroke-width="{PEN_WIDTH_MM}" stroke-linecap="round" stroke-linejoin="round">',
    ]
    if title := page.meta.get("title"):
        lines.append(f"<title>{escape(str(title))}</title>")
    for label, (name, colour) in LAYERS.items():
        strokes = [stroke for stroke in page.strokes if _class_of(stroke) == label]
        if strokes or label:
            lines.append(
                f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{name}" stroke="{colour}">'
            )
            lines += [
                f'<path d="{path_data(stroke.points / page.units_per_mm - corner)}"/>' for stroke in strokes
            ]
            lines.append("</g>")
    return "\n".join([*lines, "</svg>\n"]).encode()


def _class_of(stroke: Stroke) -> Label | None:
    return stroke.label or stroke.predicted
