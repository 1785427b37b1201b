"""Sketches of user interfaces: buttons, text boxes, radio buttons, check boxes, combo boxes and labels."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from strokewise.diagram.assembly import text_node
from strokewise.diagram.clean import Box, Connector, Diagram, Label, Node
from strokewise.diagram.domains.base import Domain
from strokewise.diagram.owners import area
from strokewise.diagram.writing import in_reading_order

SQUARE = 1.7
"""A check box or radio button has sides within this ratio..."""
TOGGLE_SIZE = 3.0
"""...and is at most this many letters high."""
CAPTION_REACH = 3.0
"""How far beside a check box or radio button its caption may start, in heights of the control."""
CENTRED = 0.2
"""A button's margins to the left and right of its label differ by less than this share of its width."""
DROP_ZONE = 0.62
"""A combo box has its triangle beyond this share of its width."""

Mark = Node | Connector | Label


class Form(Domain):
    roles = ("button", "textbox", "radio", "checkbox", "combobox", "label")
    anchor = 0.0

    def interpret(self, diagram: Diagram) -> None:
        heights = [label.letter_height for label in diagram.writing()]
        tallest_toggle = TOGGLE_SIZE * float(np.median(heights)) if heights else np.inf
        controls = [node for node in diagram.nodes if node.kind in ("rectangle", "ellipse") or node.role]
        free = diagram.labels
        for owner in diagram.shapes():
            # In a form, writing beside a part is a caption of its own, unless that part is a toggle.
            label = owner.label
            inside = label and isinstance(owner, Node) and _holds(owner.box, label.box)
            if label and label.ink and not inside and "owner" not in label.said:
                free.append(label)
                owner.label = None

        marks = _marks_in(controls, diagram)
        absorbed: set[Mark] = set()
        for node in controls:
            node.role = node.role or _role(node, marks[node], tallest_toggle)
            if node.role in ("radio", "checkbox", "combobox"):
                absorbed.update(_absorb(node, marks[node]))
        for node in controls:
            if (
                node.role in ("radio", "checkbox")
                and not node.label
                and (caption := _caption(node.box, free))
            ):
                node.label = caption
                free.remove(caption)

        gone = {mark.id for mark in absorbed}
        diagram.nodes = [node for node in diagram.nodes if node not in absorbed]
        diagram.nodes += map(text_node, in_reading_order(free))
        diagram.connectors = [connector for connector in diagram.connectors if connector not in absorbed]
        diagram.labels = []
        for node in diagram.nodes:
            node.role = node.role or ("label" if node.kind == "text" else None)
            node.container = None if node.container in gone else node.container
        for connector in diagram.connectors:
            connector.source = None if connector.source in gone else connector.source
            connector.target = None if connector.target in gone else connector.target


def _box(mark: Mark) -> Box:
    return Box.around(mark.route) if isinstance(mark, Connector) else mark.box


def _holds(outer: Box, inner: Box) -> bool:
    x, y = inner.centre
    return outer.left <= x <= outer.right and outer.top <= y <= outer.bottom


def _marks_in(controls: Sequence[Node], diagram: Diagram) -> dict[Node, list[Node | Connector]]:
    """The shapes and lines drawn in or over each control."""
    marks: dict[Node, list[Node | Connector]] = defaultdict(list)
    sides = np.array([node.box for node in controls]).reshape(-1, 4)
    areas = (sides[:, 2:] - sides[:, :2]).prod(axis=1)
    is_control = set(controls)
    for part in diagram.shapes():
        box = _box(part)
        # A tick runs out of its box, but another control inside one is smaller than it.
        larger = areas > area(box) / (1 if part in is_control else 4)
        around = np.flatnonzero(
            ((sides[:, :2] <= box.centre) & (sides[:, 2:] >= box.centre)).all(axis=1) & larger
        )
        if len(around):
            marks[controls[around[areas[around].argmin()]]].append(part)
    return marks


def _role(node: Node, marks: Sequence[Node | Connector], tallest_toggle: float) -> str | None:
    box = node.box
    if any(isinstance(mark, Node) and mark.label for mark in marks):
        return None
    written = node.label and node.label.box.width > 1.5 * node.label.box.height
    if max(box.width, box.height) < min(SQUARE * min(box.width, box.height), tallest_toggle) and not written:
        return "radio" if node.kind == "ellipse" else "checkbox"
    if marks and all(_box(mark).centre[0] > box.left + DROP_ZONE * box.width for mark in marks):
        return "combobox"
    if any(isinstance(mark, Node) for mark in marks):
        return None
    if node.label and abs(node.label.box.centre[0] - box.centre[0]) < CENTRED * box.width / 2:
        return "button"
    return "textbox" if node.kind == "rectangle" else "button" if node.label else None


def _absorb(node: Node, marks: Sequence[Node | Connector]) -> list[Mark]:
    """Makes a combo box's triangle, or a toggle's tick, part of the control."""
    taken: list[Mark] = [mark for mark in marks if not mark.label]
    if node.role != "combobox":
        if node.label and not node.label.typed and node.label.box.width <= 1.5 * node.label.box.height:
            taken.append(node.label)  # A tick or a cross looks much like a letter.
            node.label = None
        node.checked = bool(taken)
    for mark in taken:
        node.strokes = node.strokes + mark.strokes + (mark.trunk if isinstance(mark, Connector) else [])
        node.ink = node.ink + mark.ink
    return taken


def _caption(box: Box, labels: Sequence[Label]) -> Label | None:
    """The nearest writing level with the control. It is usually to the right, so the left counts double."""

    def gap(label: Label) -> float:
        return max(label.box.left - box.right, 2 * (box.left - label.box.right))

    level = [
        label
        for label in labels
        if abs(label.box.centre[1] - box.centre[1]) < 0.6 * max(box.height, label.box.height)
        and gap(label) < CAPTION_REACH * max(box.height, label.box.height)
    ]
    return min(level, key=gap, default=None)
