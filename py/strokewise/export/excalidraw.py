"""An Excalidraw scene, with arrows and text bound from both sides.

Excalidraw binds only to rectangles, ellipses and diamonds. Every other node is an invisible rectangle that
takes the bindings, grouped with the lines or ink that show it.
"""

import json
from collections.abc import Iterator

import numpy as np

from strokewise.diagram.clean import Box, Connector, Label, Node
from strokewise.export.artwork import COLOUR, Artwork
from strokewise.export.figures import lines_of
from strokewise.export.lettering import holds
from strokewise.export.typeset import LINE_HEIGHT, Type
from strokewise.ink import Floats, Json

NATIVE_KINDS = ("rectangle", "ellipse", "diamond")
HELVETICA = 2
SMOOTH_CURVE = {"type": 2}
# Excalidraw draws freehand strokes about four times as wide as they say.
INK_WIDTH = 0.3
# With no gap, an arrow whose node is moved would run on to the node's centre.
ARROW_GAP = 1


def write(art: Artwork, notes: list[str]) -> str:
    elements: list[Json] = []
    shapes: dict[int | None, Json] = {}
    for node in art.nodes:
        shape = shapes[node.id] = _shape(node)
        elements += _grouped(shape, [*_drawing(node), *_label(node.label, art, shape, node.box)])
    for connector in art.connectors:
        arrow = _arrow(connector, shapes)
        elements += _grouped(arrow, list(_label(connector.label, art, arrow)))
    for label in art.labels:
        first, *rest = _label(label, art, None)
        elements += _grouped(first, rest)
    scene = {
        "type": "excalidraw",
        "version": 2,
        "source": "Strokewise",
        "elements": elements,
        "appState": {"viewBackgroundColor": "#ffffff"},
        "files": {},
    }
    return json.dumps(scene, ensure_ascii=False) + "\n"


def _element(kind: str, name: str, box: Box, *, dashed: bool = False, **properties: object) -> Json:
    return {
        "type": kind,
        "id": name,
        "x": round(box.left, 2),
        "y": round(box.top, 2),
        "width": round(box.width, 2),
        "height": round(box.height, 2),
        "angle": 0,
        "strokeColor": COLOUR,
        "backgroundColor": "transparent",
        "fillStyle": "solid",
        "strokeWidth": 2,
        "strokeStyle": "dashed" if dashed else "solid",
        "roughness": 0,
        "opacity": 100,
        "roundness": None,
        "groupIds": [],
        "boundElements": [],
        "seed": 1,
        "version": 1,
        "isDeleted": False,
        **properties,
    }


def _through(kind: str, name: str, points: Floats, *, dashed: bool = False, **properties: object) -> Json:
    """An element made of points. Its `x` and `y` are those of the first."""
    x, y = points[0].round(2).tolist()
    offsets = (points - points[0]).round(2).tolist()
    return _element(kind, name, Box.around(points), dashed=dashed, x=x, y=y, points=offsets, **properties)


def _grouped(owner: Json, others: list[Json]) -> list[Json]:
    """Bound text follows its owner by itself. Anything else needs a group to move with it."""
    if any(not other.get("containerId") for other in others):
        for element in (owner, *others):
            element["groupIds"] = [f"{owner['id']}-group"]
    return [owner, *others]


def _shape(node: Node) -> Json:
    if node.kind in NATIVE_KINDS:
        return _element(node.kind, f"node{node.id}", node.box, dashed=node.dashed)
    return _element("rectangle", f"node{node.id}", node.box, strokeColor="transparent")


def _drawing(node: Node) -> Iterator[Json]:
    name = f"node{node.id}"
    if node.kind == "other":
        yield from _ink(name, node.ink)
    elif node.kind not in (*NATIVE_KINDS, "text"):
        for number, points in enumerate(lines_of(node)):
            yield _through("line", f"{name}-line{number}", points, dashed=node.dashed)


def _ink(name: str, ink: list[Floats]) -> Iterator[Json]:
    for number, points in enumerate(ink):
        # Excalidraw drops a stroke of one point, and smooths away the last point unless it is repeated.
        ended = np.vstack((points, points[-1] + 0.01))
        pressures = [0.5] * len(ended)
        yield _through(
            "freedraw",
            f"{name}-ink{number}",
            ended,
            strokeWidth=INK_WIDTH,
            pressures=pressures,
            simulatePressure=False,
        )


def _label(
    label: Label | None, art: Artwork, owner: Json | None, within: Box | None = None
) -> Iterator[Json]:
    if label is None:
        return
    name = f"{owner['id']}-label" if owner else f"label{label.id}"
    type_ = art.types.get(label)
    if type_ is None:
        yield from _ink(name, label.ink)
        return
    text = _text(name, type_)
    # Text that is bound to a shape cannot stand beside it, as a radio button's does.
    if owner and (within is None or holds(within, type_.box.centre)):
        owner["boundElements"].append({"type": "text", "id": name})
        text["containerId"] = owner["id"]
        if within and within.height and not type_.inside:
            third = int(3 * (type_.box.centre[1] - within.top) / within.height)
            text["verticalAlign"] = ("top", "middle", "bottom")[min(third, 2)]
    yield text


def _text(name: str, type_: Type) -> Json:
    return _element("text", name, type_.box) | {
        "text": "\n".join(type_.lines),
        "originalText": type_.text,
        "fontSize": type_.size,
        "fontFamily": HELVETICA,
        "lineHeight": LINE_HEIGHT,
        "textAlign": "left" if type_.flush_left else "center",
        "verticalAlign": "middle",
        "containerId": None,
        "autoResize": True,
    }


def _arrow(connector: Connector, shapes: dict[int | None, Json]) -> Json:
    """A line is an arrow without heads, since Excalidraw unbinds its own lines."""
    name, route = f"connector{connector.id}", connector.route
    source, target = shapes.get(connector.source), shapes.get(connector.target)
    for node_id in {connector.source, connector.target} - {None}:
        shapes[node_id]["boundElements"].append({"type": "arrow", "id": name})
    return _through("arrow", name, route, dashed=connector.dashed) | {
        "roundness": SMOOTH_CURVE if connector.curved else None,
        "startArrowhead": "triangle" if connector.heads == 2 else None,
        "endArrowhead": "triangle" if connector.heads else None,
        "startBinding": source and _binding(source, route[1], route[0]),
        "endBinding": target and _binding(target, route[-2], route[-1]),
        "elbowed": False,
    }


def _binding(shape: Json, before: Floats, end: Floats) -> Json:
    """`focus` is how far the arrow aims to one side of the shape's centre: 0 at the centre, 1 at a corner."""
    half_width, half_height = shape["width"] / 2, shape["height"] / 2
    dx, dy = (end - before).tolist()
    x, y = (end - (shape["x"] + half_width, shape["y"] + half_height)).tolist()
    reaches = (abs(dy) * half_width, abs(dx) * half_height)
    reach = max(reaches) if shape["type"] == "diamond" else sum(reaches)
    focus = (dy * x - dx * y) / reach if reach else 0
    return {"elementId": shape["id"], "focus": round(focus, 3), "gap": ARROW_GAP}
