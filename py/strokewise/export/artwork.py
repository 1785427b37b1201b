"""The diagram made ready to write: at a standard scale, with its text cleaned and set as type.

An artwork is scaled so that its usual label is `TYPE_SIZE` high, whatever the size of the handwriting.
Line widths and arrowheads can then be the same constants in every format.
"""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from strokewise.diagram.clean import Box, Connector, Diagram, Label, Node
from strokewise.export.lettering import labels_of, set_labels, standard_scale
from strokewise.export.typeset import Type
from strokewise.ink import Floats

COLOUR = "#1f2937"
LINE_WIDTH = 1.5
MARGIN = 24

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
    scale = standard_scale(diagram)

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
    art.types = set_labels(art)
    return art


def grown(box: Box, by: float) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text).replace("\t", " ")).strip()
