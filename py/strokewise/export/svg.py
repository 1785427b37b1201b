"""The clean diagram drawn as SVG. The Tidy view shows these same groups, and restyles them by class."""

import numpy as np

from strokewise.diagram.clean import Box, Connector, Label, Node
from strokewise.export.artwork import COLOUR, LINE_WIDTH, Artwork
from strokewise.export.figures import lines_of
from strokewise.export.typeset import LINE_HEIGHT, Type
from strokewise.formats.markup import escape, path_data
from strokewise.ink import CSS_UNITS_PER_MM, Floats

STYLE = (
    f'color="{COLOUR}" fill="none" stroke="currentColor" stroke-width="{LINE_WIDTH}" stroke-linecap="round" '
    'stroke-linejoin="round" font-family="Helvetica, Arial, sans-serif" text-anchor="middle"'
)
SOLID = 'fill="currentColor" stroke="none"'
DASHES = ' stroke-dasharray="6 5"'
HEAD_LENGTH = 10
HEAD_HALF_WIDTH = 4
CORNER_RADIUS = 3
TICK = np.array([(-0.25, 0), (-0.07, 0.2), (0.27, -0.2)])
# Capitals look centred when the baseline lies this many type sizes below the middle of the line.
BASELINE = 0.35


def write(art: Artwork, notes: list[str]) -> str:
    box = art.bounds()
    pixels = CSS_UNITS_PER_MM / art.units_per_mm
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{box.width * pixels:.0f}" '
            f'height="{box.height * pixels:.0f}" viewBox="{view_box(box)}">',
            f'<rect {_rectangle(box)} fill="#fff"/>',
            f"<g {STYLE}>",
            *(draw_node(node, art) for node in art.nodes),
            *(draw_connector(connector, art) for connector in art.connectors),
            *(draw_label(label, art) for label in art.labels),
            "</g>\n</svg>\n",
        ]
    )


def draw_node(node: Node, art: Artwork) -> str:
    role = f' data-role="{escape(node.role)}"' if node.role else ""
    return f'<g class="node {node.kind}"{role}>{_figure(node)}{_sign(node)}{draw_label(node.label, art)}</g>'


def draw_connector(connector: Connector, art: Artwork) -> str:
    route = connector.route
    shaft = f'<path class="shaft" d="{route_path(connector)}"{DASHES * connector.dashed}/>'
    heads = "".join(map(_head, (route, route[::-1])[: connector.heads]))
    return f'<g class="connector {connector.kind}">{shaft}{heads}{draw_label(connector.label, art)}</g>'


def draw_label(label: Label | None, art: Artwork) -> str:
    if label is None:
        return ""
    return _text(art.types[label]) if label in art.types else _ink(label.ink)


def ink_picture(ink: list[Floats], box: Box, attributes: str = "") -> str:
    """An SVG of its own that shows what `box` holds of the ink."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{box.width:.1f}" height="{box.height:.1f}" '
        f'viewBox="{view_box(box)}" {attributes}><g {STYLE}>{_ink(ink)}</g></svg>'
    )


def view_box(box: Box) -> str:
    return f"{box.left:.1f} {box.top:.1f} {box.width:.1f} {box.height:.1f}"


def route_path(connector: Connector) -> str:
    route = connector.route
    if not connector.curved:
        return path_data(route, 1)
    # A Catmull-Rom spline: the curve passes each point parallel to the line between its neighbours.
    # Tangents are cut to a third of their segment, so that a short one does not loop.
    padded = np.concatenate((route[:1], route, route[-1:]))
    tangents = _unit(padded[2:] - padded[:-2])
    reach = np.hypot(*np.diff(route, axis=0).T)[:, None] / 3
    curves = np.stack(
        (route[:-1] + tangents[:-1] * reach, route[1:] - tangents[1:] * reach, route[1:]), axis=1
    )
    return f"M{_pairs(route[:1])}C{_pairs(curves)}"


def _figure(node: Node) -> str:
    box = node.box
    (x, y), style = box.centre, f'class="figure"{DASHES * node.dashed}'
    match node.kind:
        case "text":
            return ""
        case "other":
            return _ink(node.ink)
        case "rectangle":
            return f'<rect {style} {_rectangle(box)} rx="{CORNER_RADIUS}"/>'
        case "ellipse":
            radii = f'rx="{box.width / 2:.1f}" ry="{box.height / 2:.1f}"'
            return f'<ellipse {style} cx="{x:.1f}" cy="{y:.1f}" {radii}/>'
        case "cylinder":
            body, lid = (path_data(points, 1) for points in lines_of(node))
            return f'<path {style} d="{body}Z"/><path d="{lid}"{DASHES * node.dashed}/>'
    return f'<polygon {style} points="{_pairs(node.outline)}"/>'


def _sign(node: Node) -> str:
    """The mark that shows a form control's role or state."""
    (x, y), size = node.box.centre, min(node.box.width, node.box.height)
    if node.role == "combobox":
        return f'<path d="M{node.box.right - 20:.1f} {y - 2:.1f}l5 5 5-5"/>'
    if node.checked and node.role == "radio":
        return f'<circle {SOLID} cx="{x:.1f}" cy="{y:.1f}" r="{size / 4:.1f}"/>'
    return f'<path d="{path_data(TICK * size + (x, y), 1)}"/>' if node.checked else ""


def _head(route: Floats) -> str:
    tip = route[-1]
    back = _unit(route[-2] - tip)
    base, side = tip + back * HEAD_LENGTH, np.array((-back[1], back[0])) * HEAD_HALF_WIDTH
    return (
        f'<path class="head" fill="currentColor" d="M{_pairs(np.array((base + side, tip, base - side)))}Z"/>'
    )


def _text(type_: Type) -> str:
    x, anchor = (type_.box.left, ' text-anchor="start"') if type_.flush_left else (type_.box.centre[0], "")
    step = type_.size * LINE_HEIGHT
    first = type_.box.top + step / 2 + BASELINE * type_.size
    lines = "".join(
        f'<tspan x="{x:.1f}" y="{first + row * step:.1f}">{escape(line)}</tspan>'
        for row, line in enumerate(type_.lines)
    )
    return f'<text {SOLID} font-size="{type_.size:g}"{anchor} xml:space="preserve">{lines}</text>'


def _ink(ink: list[Floats]) -> str:
    path = "".join(path_data(points, 1) for points in ink)
    return f'<path class="ink" d="{path}"/>'


def _rectangle(box: Box) -> str:
    return f'x="{box.left:.1f}" y="{box.top:.1f}" width="{box.width:.1f}" height="{box.height:.1f}"'


def _pairs(points: Floats) -> str:
    return " ".join(map(repr, points.round(1).ravel().tolist()))


def _unit(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-9)
