"""How large a diagram's type is, and where each of its labels goes."""

import math
from statistics import median

import numpy as np

from strokewise.diagram.clean import Box, Connector, Diagram, Label, Node
from strokewise.export.typeset import TYPE_SIZE, Type, flush_left, set_beside, set_freely, set_inside
from strokewise.ink import CSS_UNITS_PER_MM

# A handwritten line, from its tallest letter to its lowest, stands taller than type that looks as large.
TYPE_PER_HANDWRITING = 0.6
# The usual node is at least this many type sizes across its short side, and at most that many.
NODE_IN_TYPE_SIZES = (2.0, 5.0)
# To suit the nodes, type may be this much larger or smaller than the handwriting suggests.
MOST_ADAPTED = 1.5
# The scale moves in steps, so that one more word does not resize every label in the Tidy view.
SCALE_STEPS_PER_DOUBLING = 4
# Free writing whose lines are this tall, well above the usual, is a heading.
HEADING_HEIGHT = 1.7 * TYPE_SIZE / TYPE_PER_HANDWRITING
HEADING_SIZE = 24
TOGGLES = ("radio", "checkbox")


def labels_of(diagram: Diagram) -> list[Label]:
    owners: list[Node | Connector] = [*diagram.nodes, *diagram.connectors]
    return [owner.label for owner in owners if owner.label] + diagram.labels


def holds(box: Box, point: tuple[float, float]) -> bool:
    return box.left <= point[0] <= box.right and box.top <= point[1] <= box.bottom


def standard_scale(diagram: Diagram) -> float:
    """What to multiply lengths by, for `TYPE_SIZE` to suit the handwriting and the nodes."""
    lines = [line for label in labels_of(diagram) for line in label.lines if line.height]
    # Captions, radio buttons and containers say nothing of how large the type in a shape should be.
    sides = [min(node.box.width, node.box.height) for node in _holders(diagram) if node.label or not lines]
    size = TYPE_SIZE * diagram.units_per_mm / CSS_UNITS_PER_MM
    if lines:
        # Long lines count for more, since stray marks make short ones.
        heights, widths = np.array([(line.height, line.width + line.height) for line in lines]).T
        size = TYPE_PER_HANDWRITING * np.quantile(heights, 0.5, weights=widths, method="inverted_cdf")
    if sides and (side := median(sides)):
        suited = np.clip(size, side / NODE_IN_TYPE_SIZES[1], side / NODE_IN_TYPE_SIZES[0])
        size = np.clip(suited, size / MOST_ADAPTED, size * MOST_ADAPTED) if lines else suited
    steps = round(math.log2(TYPE_SIZE / size) * SCALE_STEPS_PER_DOUBLING)
    return float(2 ** (steps / SCALE_STEPS_PER_DOUBLING))


def _holders(diagram: Diagram) -> list[Node]:
    """The nodes whose label is, or would be, centred in them."""
    containers = {node.container for node in diagram.nodes}
    return [
        node
        for node in diagram.nodes
        if node.kind not in ("text", "other")
        and node.role not in TOGGLES
        and node.id not in containers
        and (not node.label or holds(node.box, node.label.box.centre))
    ]


def set_labels(diagram: Diagram) -> dict[Label | None, Type]:
    """The type of each label that has text, in a diagram at the standard scale."""
    holders = {node.label: node for node in _holders(diagram)}
    toggles = {node.label: node for node in diagram.nodes if node.role in TOGGLES}
    # Writing near a line that joins nothing may be underlined or struck out by it, so it stays where it is.
    routes = {
        each.label: each.route
        for each in diagram.connectors
        if each.label and (each.source is not None or each.target is not None or not each.label.ink)
    }
    centred = {
        node.label
        for node in diagram.nodes
        if node.label and node.role != "label" and node.label.box.left < node.box.right
    }

    def type_of(label: Label, text: str) -> Type:
        box = label.box
        if holder := holders.get(label):
            return set_inside(text, holder)
        if (toggle := toggles.get(label)) and box.centre[0] >= toggle.box.left:
            return flush_left(set_freely(text, toggle.box.centre), toggle.box.right + TYPE_SIZE / 2)
        if label in routes:
            return set_beside(text, routes[label], box.centre)
        # A paragraph whose text has lost its line breaks still keeps to the width of its writing.
        width = box.width if text.count("\n") + 1 < len(label.lines) else math.inf
        if label in centred:
            return set_freely(text, box.centre, width=width)
        size = HEADING_SIZE if box.height / max(len(label.lines), 1) > HEADING_HEIGHT else TYPE_SIZE
        type_ = set_freely(text, box.centre, size, width)
        # Type is narrower than handwriting, so lists and paragraphs would lose their margin if centred.
        return type_ if _is_centred(label) else flush_left(type_, box.left)

    return {label: type_of(label, label.text) for label in labels_of(diagram) if label.text}


def _is_centred(label: Label) -> bool:
    lefts, centres = [line.left for line in label.lines], [line.centre[0] for line in label.lines]
    return len(lefts) > 1 and bool(2 * np.ptp(centres) < np.ptp(lefts))
