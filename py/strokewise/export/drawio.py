"""A draw.io file, uncompressed, with a page for each diagram.

Labels are plain text, never HTML. Ink is a small SVG picture in a cell of its own.
"""

from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from strokewise.diagram.clean import Box, Connector, Label, Node
from strokewise.export.artwork import LINE_WIDTH, Artwork, grown
from strokewise.export.figures import corners_on, in_box
from strokewise.export.svg import ink_picture
from strokewise.export.typeset import ROUTE_STOPS, Type
from strokewise.ink import Floats
from strokewise.ink.geometry import resample

Style = dict[str, object]

LAYER = "1"
SHAPES: dict[str, Style] = {
    "rectangle": {"shape": "rectangle"},
    "ellipse": {"shape": "ellipse", "perimeter": "ellipsePerimeter"},
    "diamond": {"shape": "rhombus", "perimeter": "rhombusPerimeter"},
    "triangle": {"shape": "triangle", "perimeter": "trianglePerimeter"},
    "parallelogram": {"shape": "parallelogram", "perimeter": "parallelogramPerimeter"},
    "hexagon": {"shape": "hexagon", "perimeter": "hexagonPerimeter2"},
    "cylinder": {"shape": "cylinder"},
    "text": {"strokeColor": "none", "fillColor": "none"},
}
POINTING_AWAY_FROM = {"bottom": "north", "top": "south", "left": "east", "right": "west"}


def write(artworks: list[Artwork]) -> bytes:
    file = Element("mxfile", host="Strokewise")
    for number, art in enumerate(artworks, 1):
        diagram = SubElement(file, "diagram", id=f"page{number}", name=f"Page {number}")
        _Cells(art, SubElement(SubElement(diagram, "mxGraphModel", page="0"), "root")).add_all()
    indent(file)
    return tostring(file, "unicode").encode() + b"\n"


class _Cells:
    def __init__(self, art: Artwork, root: Element) -> None:
        self.art, self.root = art, root
        self.nodes: dict[int | None, Node] = {node.id: node for node in art.nodes}
        self.containers = {node.container for node in art.nodes}
        # A cell's place is given from its parent's top left corner.
        self.origins = {_name(node): np.array(node.box[:2]) for node in art.nodes}
        self.origins[LAYER] = np.array(art.bounds()[:2])

    def add_all(self) -> None:
        SubElement(self.root, "mxCell", id="0")
        SubElement(self.root, "mxCell", {"id": LAYER, "parent": "0"})
        for node in self.art.nodes:
            self.add_node(node)
        for connector in self.art.connectors:
            self.add_connector(connector)
        for label in self.art.labels:
            type_ = self.art.types.get(label)
            box = type_.box if type_ else _around_ink(label)
            align = {"align": "left" if type_ and type_.flush_left else "center"}
            style = SHAPES["text"] | align if type_ else _picture(label.ink, box)
            self.add_vertex(f"label{label.id}", LAYER, box, style, type_)

    def add_node(self, node: Node) -> None:
        type_, container = self.art.type_of(node), self.nodes.get(node.container)
        style = (
            _picture(node.ink, node.box) if node.kind == "other" else SHAPES[node.kind] | _proportions(node)
        )
        style |= {"dashed": int(node.dashed), "strokeWidth": LINE_WIDTH}
        if node.id in self.containers:
            style |= {"container": 1, "collapsible": 0, "fillColor": "none"}
        geometry = self.add_vertex(
            _name(node), _name(container) if container else LAYER, node.box, style, type_
        )
        if type_ and type_.box.centre != node.box.centre:
            _add_point(geometry, np.subtract(type_.box.centre, node.box.centre), "offset")
        elif node.label and not type_:
            box = _around_ink(node.label)
            style = _picture(node.label.ink, box) | {"connectable": 0, "part": 1}
            self.add_vertex(f"{_name(node)}-label", _name(node), box, style)

    def add_connector(self, connector: Connector) -> None:
        name, route, type_ = f"connector{connector.id}", connector.route, self.art.type_of(connector)
        style: Style = {
            "startArrow": "block" if connector.heads == 2 else "none",
            "endArrow": "block" if connector.heads else "none",
            "curved": int(connector.curved),
            "rounded": 0,
            "dashed": int(connector.dashed),
            "strokeWidth": LINE_WIDTH,
        }
        ends = {}
        for end, way, node_id, point in (
            ("source", "exit", connector.source, route[0]),
            ("target", "entry", connector.target, route[-1]),
        ):
            if node := self.nodes.get(node_id):
                ends[end] = _name(node)
                x, y = in_box(point, node.box).round(3).tolist()
                # draw.io mirrors the point with the shape.
                x = round(1 - x, 3) if _proportions(node).get("flipH") else x
                style |= {f"{way}X": x, f"{way}Y": y, f"{way}Perimeter": 0}
        geometry = self.add_cell(name, LAYER, style, type_, edge="1", **ends)
        geometry.set("relative", "1")
        placed = route - self.origins[LAYER]
        _add_point(geometry, placed[0], "sourcePoint")
        _add_point(geometry, placed[-1], "targetPoint")
        if len(route) > 2:
            bends = SubElement(geometry, "Array", {"as": "points"})
            for bend in placed[1:-1]:
                _add_point(bends, bend)
        if type_:
            _tie(geometry, route, type_.box.centre)
        elif connector.label:
            box = _around_ink(connector.label)
            style = _picture(connector.label.ink, box) | {"connectable": 0}
            geometry = self.add_cell(f"{name}-label", name, style, None, vertex="1")
            geometry.attrib |= {"relative": "1", **_numbers(width=box.width, height=box.height)}
            _tie(geometry, route, box[:2])

    def add_vertex(
        self, name: str, parent: str, box: Box, style: Style, type_: Type | None = None
    ) -> Element:
        geometry = self.add_cell(name, parent, style, type_, vertex="1")
        x, y = box[:2] - self.origins[parent]
        geometry.attrib |= _numbers(x=x, y=y, width=box.width, height=box.height)
        return geometry

    def add_cell(
        self, name: str, parent: str, style: Style, type_: Type | None, **attributes: str
    ) -> Element:
        """Gives the cell's geometry, still empty."""
        if type_:
            style = style | {"fontSize": type_.size} | ({"whiteSpace": "wrap"} if type_.wrapped else {})
        written = "".join(f"{key}={value};" for key, value in style.items())
        cell = {
            "id": name,
            "parent": parent,
            "value": type_.text if type_ else "",
            "style": written,
            **attributes,
        }
        return SubElement(SubElement(self.root, "mxCell", cell), "mxGeometry", {"as": "geometry"})


def _name(node: Node) -> str:
    return f"node{node.id}"


def _proportions(node: Node) -> Style:
    """The way a polygon points or leans. Connection points are kept from turning with it."""
    top, upright = corners_on(node, "top"), {"anchorPointDirection": 0}
    match node.kind, top:
        case "triangle", _:
            base = max(POINTING_AWAY_FROM, key=lambda side: len(corners_on(node, side)))
            return {"direction": POINTING_AWAY_FROM[base], **upright}
        case "parallelogram" | "hexagon", [start, end]:
            size = round(max(start, 1 - end) * node.box.width, 1)
            return {
                "fixedSize": 1,
                "size": size,
                "flipH": int(node.kind == "parallelogram" and start < 1 - end),
            }
        case "parallelogram" | "hexagon", _:
            return {"direction": "south", **upright}
    return {}


def _around_ink(label: Label) -> Box:
    return grown(label.box, LINE_WIDTH)


def _picture(ink: list[Floats], box: Box) -> Style:
    # A semicolon would end the style's entry, so draw.io leaves ";base64" out of the address.
    picture = b64encode(ink_picture(ink, grown(box, LINE_WIDTH / 2)).encode()).decode()
    return {"shape": "image", "imageAspect": 0, "image": f"data:image/svg+xml,{picture}"}


def _tie(geometry: Element, route: Floats, place: tuple[float, float]) -> None:
    """A connector's label is placed by a share of its length, from -1 to 1, and an offset from there."""
    offsets = place - resample(route, ROUTE_STOPS)
    nearest = int(np.hypot(*offsets.T).argmin())
    geometry.attrib |= _numbers(x=2 * nearest / (ROUTE_STOPS - 1) - 1)
    _add_point(geometry, offsets[nearest], "offset")


def _add_point(parent: Element, point: Floats, role: str | None = None) -> None:
    SubElement(parent, "mxPoint", _numbers(x=point[0], y=point[1]) | ({"as": role} if role else {}))


def _numbers(**values: float) -> dict[str, str]:
    return {name: f"{value:.2f}" for name, value in values.items()}
