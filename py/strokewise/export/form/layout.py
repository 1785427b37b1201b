"""A form's controls in rows: which caption names which field, and which radio buttons go together."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from strokewise.diagram.clean import Box, Label, Node
from strokewise.export.artwork import Artwork
from strokewise.export.typeset import TYPE_SIZE
from strokewise.read.layout import reading_rows

FIELDS = ("textbox", "combobox")
CONTROLS = (*FIELDS, "button", "radio", "checkbox")
# Items that start within this distance of each other were meant as one column.
COLUMN_SLACK = 1.5 * TYPE_SIZE


@dataclass(eq=False, slots=True)
class Item:
    role: str
    """One of `CONTROLS`, or caption, drawing, or panel for a shape around other items."""
    box: Box
    label: Label | None = None
    node: Node | None = None
    rows: list[list["Item"]] = field(default_factory=list)
    """What a panel holds."""
    left: float = 0
    """The left edge of its column."""
    caption: "Item | None" = None
    """The writing that names a field or a group of radio buttons."""
    group: "Item | None" = None
    """The first radio button of its group."""


def lay_out(art: Artwork) -> Item:
    """The whole form, as a panel."""
    members: dict[int | None, list[Item]] = defaultdict(list)
    containers = {node.container for node in art.nodes}
    for node in art.nodes:
        members[node.container].append(Item(_role(node, containers), node.box, node.label, node))
    stray = [*art.labels, *(connector.label for connector in art.connectors if connector.label)]
    members[None] += [Item("caption", label.box, label) for label in stray]

    def fill(panel: Item) -> Item:
        items = members[panel.node.id if panel.node else None]
        for inner in items:
            if inner.role == "panel":
                fill(inner)
        panel.rows = [[items[index] for index in row] for row in reading_rows([item.box for item in items])]
        _align(items)
        for above, row in pairwise([[], *panel.rows]):
            _name_fields(above, row)
        _group_radios(panel.rows)
        return panel

    return fill(Item("panel", art.bounds()))


def _role(node: Node, containers: set[int | None]) -> str:
    if node.id in containers:
        return "panel"
    return node.role if node.role in CONTROLS else "caption" if node.kind == "text" else "drawing"


def _align(items: list[Item]) -> None:
    column = float("-inf")
    for item in sorted(items, key=lambda item: item.box.left):
        if item.box.left > column + COLUMN_SLACK:
            column = item.box.left
        item.left = column


def _name_fields(above: list[Item], row: list[Item]) -> None:
    """A caption names the control to its right, or else the one below it."""
    taken = [item.caption for item in above]
    for before, item in pairwise([None, *row]):
        if item is None or item.role not in (*FIELDS, "radio"):
            continue
        over = (
            other for other in above if other not in taken and abs(other.left - item.left) <= 2 * COLUMN_SLACK
        )
        item.caption = next((other for other in (before, *over) if other and other.role == "caption"), None)
        taken.append(item.caption)


def _group_radios(rows: list[list[Item]]) -> None:
    """Radio buttons go together down a column if they form one, and otherwise along their row."""
    for above, row, below in zip([[], *rows], rows, [*rows[1:], []], strict=False):
        # A row that has a caption of its own is a question of its own.
        captioned = any(first.role == "caption" and second.role == "radio" for first, second in pairwise(row))
        for before, item in pairwise([None, *row]):
            if item is None or item.role != "radio":
                continue
            over, under = _radio_in_column(item, above), _radio_in_column(item, below)
            if over and not captioned:
                item.group = over.group
            elif before and before.role == "radio" and (captioned or not under):
                item.group = before.group
            else:
                item.group = item


def _radio_in_column(item: Item, row: list[Item]) -> Item | None:
    return next((other for other in row if other.role == "radio" and other.left == item.left), None)
