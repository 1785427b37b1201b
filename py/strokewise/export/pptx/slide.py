"""One diagram as the shapes of a slide, centred and scaled to fit."""

from itertools import count

import numpy as np

from strokewise.diagram.clean import Box, Connector, Label, Node
from strokewise.export.artwork import LINE_WIDTH, Artwork
from strokewise.export.figures import in_box
from strokewise.export.lettering import holds
from strokewise.export.pptx.elbows import fit_elbow
from strokewise.export.pptx.geometry import freeform, node_geometry, preset
from strokewise.export.pptx.package import SLIDE_HEIGHT, SLIDE_WIDTH
from strokewise.export.typeset import Type
from strokewise.formats.markup import escape
from strokewise.ink import Floats

EMU_PER_POINT = 12_700
# A small diagram grows until its type is 24 points, and no further.
LARGEST_SCALE = 1.5 * EMU_PER_POINT
# The schema's smallest type size, in hundredths of a point.
SMALLEST_TYPE = 100
QUARTER_TURN = 90 * 60_000
TEXT_COLOUR = '<a:solidFill><a:schemeClr val="tx1"/></a:solidFill>'
NO_LINE = "<a:ln><a:noFill/></a:ln>"
HEAD = 'type="triangle" w="lg" len="lg"'


def draw_slide(art: Artwork) -> str:
    slide = _Slide(art)
    return "".join(
        [*map(slide.node, art.nodes), *map(slide.connector, art.connectors), *map(slide.label, art.labels)]
    )


class _Slide:
    def __init__(self, art: Artwork) -> None:
        bounds = art.bounds()
        self.art = art
        self.scale = min(SLIDE_WIDTH / bounds.width, SLIDE_HEIGHT / bounds.height, LARGEST_SCALE)
        self.offset = np.array((SLIDE_WIDTH, SLIDE_HEIGHT)) / 2 - np.array(bounds.centre) * self.scale
        # The slide's own group has id 1.
        self.ids = count(2)
        self.nodes: dict[int | None, Node] = {node.id: node for node in art.nodes}
        self.shape_ids = {node: next(self.ids) for node in art.nodes}
        self.geometries = {node: node_geometry(node) for node in art.nodes}

    def node(self, node: Node) -> str:
        type_ = self.art.type_of(node)
        text = ""
        if type_ and type_.inside:
            text = self.text(type_)
        elif type_ and node.kind in ("rectangle", "text") and holds(node.box, type_.box.centre):
            text = self.text(type_, np.subtract(type_.box.centre, node.box.centre))
        line = NO_LINE if node.kind == "text" else self.line(dashed=node.dashed and node.kind != "other")
        name = "Drawing" if node.kind == "other" else node.kind.title()
        shape = self.shape(self.shape_ids[node], name, node.box, self.geometries[node].xml, line, text)
        return shape + ("" if text else self.label(node.label))

    def label(self, label: Label | None) -> str:
        if label is None:
            return ""
        if type_ := self.art.types.get(label):
            return self.shape(next(self.ids), "Label", type_.box, preset("rect"), NO_LINE, self.text(type_))
        return self.shape(
            next(self.ids), "Handwriting", label.box, freeform(label.ink, label.box, []), self.line()
        )

    def connector(self, connector: Connector) -> str:
        route = connector.route
        line = self.line(dashed=connector.dashed, heads=connector.heads)
        number, name = next(self.ids), connector.kind.title()
        if connector.source is None and connector.target is None and len(route) > 2:
            # With nothing to attach to, a freeform keeps the route better than any connector.
            box = Box.around(route)
            return self.shape(number, name, box, freeform([route], box, []), line) + self.label(
                connector.label
            )
        start, start_link = self.attach("stCxn", connector.source, route[0])
        end, end_link = self.attach("endCxn", connector.target, route[-1], avoid=start)
        elbow = fit_elbow(route, start, end, curved=connector.curved)
        flips = "".join(f' flip{axis}="1"' for axis, part in zip("HV", elbow.span, strict=True) if part < 0)
        frame = self.frame(
            (start + end) / 2, abs(elbow.span), f' rot="{QUARTER_TURN}"' * elbow.turned + flips
        )
        return (
            f'<p:cxnSp><p:nvCxnSpPr><p:cNvPr id="{number}" name="{name} {number}"/>'
            f"<p:cNvCxnSpPr>{start_link}{end_link}</p:cNvCxnSpPr><p:nvPr/></p:nvCxnSpPr>"
            f"<p:spPr>{frame}{preset(elbow.preset, **elbow.adjustments)}{line}</p:spPr></p:cxnSp>"
        ) + self.label(connector.label)

    def attach(
        self, tag: str, node_id: int | None, point: Floats, avoid: Floats | None = None
    ) -> tuple[Floats, str]:
        """The node's site that is nearest to `point`, and the XML that names it."""
        node = self.nodes.get(node_id)
        if node is None:
            return point, ""
        shares = np.array(self.geometries[node].sites)
        sites = node.box[:2] + shares * (node.box.width, node.box.height)
        # Measured in shares of the box, so that an end near the corner of a wide node stays on its own side.
        distances = np.hypot(*(shares - in_box(point, node.box)).T)
        if avoid is not None:
            distances[(sites == avoid).all(axis=1)] = np.inf
        index = int(distances.argmin())
        return sites[index], f'<a:{tag} id="{self.shape_ids[node]}" idx="{index}"/>'

    def shape(self, number: int, name: str, box: Box, geometry: str, line: str, text: str = "") -> str:
        frame = self.frame(np.array(box.centre), np.array((box.width, box.height)))
        return (
            f'<p:sp><p:nvSpPr><p:cNvPr id="{number}" name="{name} {number}"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>'
            f"<p:spPr>{frame}{geometry}<a:noFill/>{line}</p:spPr>{text}</p:sp>"
        )

    def frame(self, centre: Floats, size: Floats, attributes: str = "") -> str:
        (x, y), (width, height) = (centre - size / 2) * self.scale + self.offset, size * self.scale
        return (
            f'<a:xfrm{attributes}><a:off x="{round(x)}" y="{round(y)}"/>'
            f'<a:ext cx="{round(width)}" cy="{round(height)}"/></a:xfrm>'
        )

    def line(self, *, dashed: bool = False, heads: int = 0) -> str:
        dashes = '<a:prstDash val="dash"/>' * dashed
        # DrawingML calls a line's start its head.
        ends = f"<a:headEnd {HEAD}/>" * (heads == 2) + f"<a:tailEnd {HEAD}/>" * (heads > 0)
        width = round(LINE_WIDTH * self.scale)
        return f'<a:ln w="{width}" cap="rnd">{TEXT_COLOUR}{dashes}<a:round/>{ends}</a:ln>'

    def text(self, type_: Type, shift: Floats | None = None) -> str:
        """Centred text. An inset on one side shifts it half as far to the other."""
        x, y = (0, 0) if shift is None else (round(2 * part * self.scale) for part in shift)
        insets = f'lIns="{max(x, 0)}" tIns="{max(y, 0)}" rIns="{max(-x, 0)}" bIns="{max(-y, 0)}"'
        size = max(round(100 * type_.size * self.scale / EMU_PER_POINT), SMALLEST_TYPE)
        align = "l" if type_.flush_left and shift is None else "ctr"
        paragraphs = "".join(
            f'<a:p><a:pPr algn="{align}"/><a:r><a:rPr sz="{size}"/><a:t>{escape(line)}</a:t></a:r></a:p>'
            for line in type_.text.split("\n")
        )
        wrap = "square" if type_.wrapped else "none"
        return (
            f'<p:txBody><a:bodyPr wrap="{wrap}" {insets} anchor="ctr"/><a:lstStyle/>{paragraphs}</p:txBody>'
        )
