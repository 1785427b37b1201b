"""The diagram made ready to write: at a standard scale, with its text cleaned and set as type.

An artwork is scaled so that its usual label is `TYPE_SIZE` high, whatever the size of the handwriting.
Line widths and arrowheads can then be the same constants in every format.
"""

import math
import re
from dataclasses import dataclass, field, replace
from statistics import median

import numpy as np

from strokewise.diagram.clean import Box, Connector, Diagram, Label, Node
from strokewise.export.typeset import LINE_HEIGHT, TYPE_SIZE, Type, set_freely, set_inside
from strokewise.ink import CSS_UNITS_PER_MM, Floats

COLOUR = "#1f2937"
LINE_WIDTH = 1.5
MARGIN = 24

# A handwritten line, from its tallest letter to its lowest, stands taller than type that looks as large.
TYPE_PER_HANDWRITING = 0.8
# The usual node is at least this many type sizes across its short side, and at most that many.
NODE_IN_TYPE_SIZES = (2.0, 5.0)
# The scale moves in steps, so that one more word does not resize every label in the Tidy view.
SCALE_STEPS_PER_DOUBLING = 4
# Free writing this much taller than the rest is a heading.
HEADING_RATIO = 1.6
HEADING_SIZE = 24

_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# XML cannot hold these even when escaped, UTF-8 cannot hold half a surrogate pair, and none of them shows.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(eq=False, slots=True, kw_only=True)
class Artwork(Diagram):
    scale: float = 1
    """Artwork units to a page unit."""
    types: dict[Label | None, Type] = field(default_factory=dict)
    """The type of each label that has text."""

    def type_of(self, owner: Node | Connector) -> Type | None:
        return self.types.get(owner.label)

    def box_of(self, label: Label) -> Box:
        return self.types.get(label, label).box

    def bounds(self) -> Box:
        """Around everything, with a margin."""
        boxes = [node.box for node in self.nodes] + [self.box_of(label) for label in labels_of(self)]
        routes = [connector.route for connector in self.connectors]
        corners = np.concatenate([np.reshape(boxes, (-1, 2)), *routes])
        return grown(Box.around(corners if len(corners) else np.zeros((1, 2))), MARGIN)


def make_artwork(diagram: Diagram) -> Artwork:
    scale = _scale(diagram)

    def ink(part: Node | Label) -> list[Floats]:
        return [points * scale for points in part.ink]

    def box(part: Node | Label) -> Box:
        return Box(*(side * scale for side in part.box))

    def label(old: Label | None) -> Label | None:
        if old is None:
            return None
        text = _printable(old.text or "") or None
        return replace(old, box=box(old), ink=ink(old), text=text) if text or old.ink else None

    art = Artwork(
        nodes=[
            replace(old, box=box(old), outline=old.outline * scale, ink=ink(old), label=label(old.label))
            for old in diagram.nodes
        ],
        connectors=[
            replace(old, route=old.route * scale, label=label(old.label)) for old in diagram.connectors
        ],
        labels=list(filter(None, map(label, diagram.labels))),
        domain=diagram.domain,
        units_per_mm=diagram.units_per_mm * scale,
        scale=scale,
    )
    _set_type(art)
    return art


def grown(box: Box, by: float) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def holds(box: Box, point: tuple[float, float]) -> bool:
    return box.left <= point[0] <= box.right and box.top <= point[1] <= box.bottom


def labels_of(diagram: Diagram) -> list[Label]:
    owners: list[Node | Connector] = [*diagram.nodes, *diagram.connectors]
    return [owner.label for owner in owners if owner.label] + diagram.labels


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text).replace("\t", " ")).strip()


def _scale(diagram: Diagram) -> float:
    lines = [line.height for label in labels_of(diagram) for line in label.lines if line.height]
    size = (
        TYPE_PER_HANDWRITING * median(lines) if lines else TYPE_SIZE * diagram.units_per_mm / CSS_UNITS_PER_MM
    )
    # Radio buttons, ticks and bare words are about as small as the writing, and say nothing of its size.
    sides = [
        min(node.box.width, node.box.height)
        for node in diagram.nodes
        if node.kind not in ("text", "other") and node.role not in ("radio", "checkbox")
    ]
    if sides and (usual := median(sides)):
        least, most = NODE_IN_TYPE_SIZES
        size = min(size if lines else max(size, usual / most), max(usual / least, size / 2))
    steps = round(math.log2(TYPE_SIZE / size) * SCALE_STEPS_PER_DOUBLING)
    return float(2 ** (steps / SCALE_STEPS_PER_DOUBLING))


def _set_type(art: Artwork) -> None:
    containers = {node.container for node in art.nodes}
    for node in art.nodes:
        if not (node.label and node.label.text):
            continue
        if node.role in ("radio", "checkbox", "label"):
            art.types[node.label] = _set_flush_left(node.label.text, node.label, node)
        elif (
            node.kind not in ("text", "other")
            and node.id not in containers
            and holds(node.box, node.label.box.centre)
        ):
            art.types[node.label] = set_inside(node.label.text, node)
    for label in art.labels:
        if label.text:
            heading = label.box.height / max(len(label.lines), 1) > HEADING_RATIO * LINE_HEIGHT * TYPE_SIZE
            art.types[label] = set_freely(
                label.text, label.box.centre, HEADING_SIZE if heading else TYPE_SIZE
            )
    for label in labels_of(art):
        if label.text and label not in art.types:
            art.types[label] = set_freely(label.text, label.box.centre)


def _set_flush_left(text: str, label: Label, node: Node) -> Type:
    """A form's captions start where their writing does, which keeps columns of them straight."""
    beside = node.kind != "text" and label.box.centre[0] >= node.box.left
    left = node.box.right + TYPE_SIZE / 2 if beside else label.box.left
    width = set_freely(text, (0, 0)).box.width
    return set_freely(text, (left + width / 2, node.box.centre[1]))._replace(flush_left=True)
