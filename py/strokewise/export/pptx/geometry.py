"""DrawingML geometry for nodes and ink, and the sites on it to which connectors attach.

A connector names its site by number, so each list of sites is in the order of ECMA-376's preset definitions.
"""

import math
from typing import NamedTuple

import numpy as np

from strokewise.diagram.clean import Box, Node
from strokewise.export.figures import ON_SIDE, corners_on, in_box, lines_of
from strokewise.ink import Floats

# DrawingML gives proportions in these parts of a whole.
WHOLE = 100_000

Site = tuple[float, float]
SIDES: list[Site] = [(0.5, 0), (0, 0.5), (0.5, 1), (1, 0.5)]
_AROUND: list[Site] = [
    (0.5 - math.sin(n * math.pi / 4) / 2, 0.5 - math.cos(n * math.pi / 4) / 2) for n in range(8)
]


class Geometry(NamedTuple):
    xml: str
    sites: list[Site]
    """As shares of the shape's box."""


def preset(name: str, **adjustments: float) -> str:
    guides = "".join(
        f'<a:gd name="{key}" fmla="val {round(share * WHOLE)}"/>' for key, share in adjustments.items()
    )
    return f'<a:prstGeom prst="{name}"><a:avLst>{guides}</a:avLst></a:prstGeom>'


def node_geometry(node: Node) -> Geometry:
    """A preset where one has the node's form, and otherwise a freeform."""
    box, top = node.box, corners_on(node, "top")
    match node.kind, top:
        case "rectangle" | "text", _:
            return Geometry(preset("rect"), SIDES)
        case "ellipse", _:
            return Geometry(preset("ellipse"), _AROUND)
        case "diamond", _:
            return Geometry(preset("diamond"), SIDES)
        case "hexagon", [_, _]:
            return Geometry(preset("flowChartPreparation"), SIDES)
        case "triangle", [tip] if len(corners_on(node, "bottom")) == 2:
            sites = [(tip, 0), (tip / 2, 0.5), (0, 1), (tip, 1), (1, 1), ((1 + tip) / 2, 0.5)]
            return Geometry(preset("triangle", adj=tip), sites)
        case "parallelogram", [lean, _] if ON_SIDE < lean < 0.5:
            sites = [
                (0.5, 0),
                ((1 + lean) / 2, 0),
                (1 - lean / 2, 0.5),
                ((1 - lean) / 2, 1),
                (0.5, 1),
                (lean / 2, 0.5),
            ]
            return Geometry(preset("parallelogram", adj=lean * box.width / min(box.width, box.height)), sites)
        # LibreOffice 7 attaches connectors to the wrong sides of the preset cylinder.
        case "other" | "cylinder", _:
            sites = SIDES
        case _:
            sites = _crossings(in_box(node.outline, box))
    return Geometry(freeform(lines_of(node), box, sites), sites)


def _crossings(corners: Floats) -> list[Site]:
    """Where a convex outline crosses the middle lines of its box, in the order of `SIDES`."""
    starts, steps = corners, np.roll(corners, -1, axis=0) - corners

    def along(across: int) -> list[float]:
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = (0.5 - starts[:, across]) / steps[:, across]
            met = (starts[:, 1 - across] + shares * steps[:, 1 - across])[abs(shares - 0.5) <= 0.5 + ON_SIDE]
        return sorted(met.tolist()) or [0.5]

    down, level = along(0), along(1)
    return [(0.5, down[0]), (level[0], 0.5), (0.5, down[-1]), (level[-1], 0.5)]


def freeform(lines: list[Floats], box: Box, sites: list[Site]) -> str:
    guides = "".join(
        f'<a:gd name="{axis}{number}" fmla="*/ {side} {round(share * WHOLE)} {WHOLE}"/>'
        for number, site in enumerate(sites)
        for axis, side, share in zip("xy", "wh", site, strict=True)
    )
    listed = "".join(
        f'<a:cxn ang="{_facing(site)}"><a:pos x="x{number}" y="y{number}"/></a:cxn>'
        for number, site in enumerate(sites)
    )
    path = "".join(_line(in_box(points, box)) for points in lines)
    return (
        f"<a:custGeom><a:avLst/><a:gdLst>{guides}</a:gdLst><a:ahLst/><a:cxnLst>{listed}</a:cxnLst>"
        '<a:rect l="l" t="t" r="r" b="b"/>'
        f'<a:pathLst><a:path w="{WHOLE}" h="{WHOLE}">{path}</a:path></a:pathLst></a:custGeom>'
    )


def _line(shares: Floats) -> str:
    first, *rest = (f'<a:pt x="{x}" y="{y}"/>' for x, y in (shares * WHOLE).round().astype(int).tolist())
    closing = "<a:close/>" if rest[-1:] == [first] else ""
    lines = "".join(f"<a:lnTo>{point}</a:lnTo>" for point in rest or [first])
    return f"<a:moveTo>{first}</a:moveTo>{lines}{closing}"


def _facing(site: Site) -> int:
    """The way a connector leaves the site: a quarter turn, in 60,000ths of a degree."""
    return round(math.atan2(site[1] - 0.5, site[0] - 0.5) / (math.pi / 2)) % 4 * 90 * 60_000
