"""The clean diagram: what `tidy` gives, and all that exports and the Tidy view consume.

Lengths are in the page's own units, with y pointing down. Every part's `id` is the lowest id of its
strokes, which is also how `from`, `to` and `owner` name a symbol in a correction.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from strokewise.ink import CSS_UNITS_PER_MM, Floats, Json

NODE_KINDS = ("rectangle", "ellipse", "triangle", "diamond", "parallelogram", "hexagon", "cylinder", "other")
CONNECTOR_KINDS = ("line", "arrow")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Floats) -> "Box":
        return cls(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


@dataclass(eq=False, slots=True, kw_only=True)
class Part:
    strokes: list[int]
    """Stroke ids, in drawing order."""
    ink: list[Floats] = field(default_factory=list)
    """The strokes' points, moved with the part. Draw them for `other` nodes and labels without text."""
    said: Json = field(default_factory=dict)
    """What a person set by correcting this part, in the keys of the ink format's symbols."""

    @property
    def id(self) -> int:
        return min(self.strokes)


@dataclass(eq=False, slots=True, kw_only=True)
class Label(Part):
    box: Box
    """Around `ink`. Centre the type on it."""
    text: str | None = None
    """Lines are joined by newlines. None where the writing was not read, or not surely: it stays as ink."""
    alternatives: list[str] = field(default_factory=list)
    """The reader's guesses, best first, whether or not it was sure."""
    typed: bool = False
    """Whether a person gave the text."""
    words: list[Box] = field(default_factory=list)
    lines: list[Box] = field(default_factory=list)
    """`words` and `lines` are in reading order, and stay where the writing was drawn."""

    @property
    def letter_height(self) -> float:
        """From its larger strokes, since dots and bars do not show it. Never zero."""
        extents = [points.max(axis=0) - points.min(axis=0) for points in self.ink] or [np.zeros(2)]
        width, height = np.sort(extents, axis=0)[len(extents) * 3 // 4].tolist()
        return float(max(height, width / 4, 1e-9))

    def shift(self, by: Floats) -> None:
        self.ink = [points + by for points in self.ink]
        self.box = Box(*np.add(self.box, np.tile(by, 2)).tolist())


@dataclass(eq=False, slots=True, kw_only=True)
class Node(Part):
    kind: str
    """One of `NODE_KINDS`, or `text` for bare writing that a connector ends at, as in a mind map.

    A `text` node has no outline to draw, and shares its strokes with its `label`.
    """
    box: Box
    outline: Floats
    """The corners in order, not closed, filling `box`. `other` and `text` have the box's."""
    role: str | None = None
    """In flowcharts: process, decision, data, terminator or connection.

    In forms: button, textbox, radio, checkbox, combobox or label.
    """
    label: Label | None = None
    container: int | None = None
    """The id of the innermost node drawn around this one."""
    dashed: bool = False
    checked: bool = False
    """In forms: whether a check box or radio button has a mark in it."""


@dataclass(eq=False, slots=True, kw_only=True)
class Connector(Part):
    route: Floats
    """Two or more points from `source` to `target`. An attached end lies on its node's outline or ink."""
    heads: int = 0
    """0 for a line, 1 for a head at the route's end, 2 for a head at each end."""
    source: int | None = None
    target: int | None = None
    """`source` and `target` are node ids, equal for a loop, and None where the end touches nothing."""
    curved: bool = False
    """Whether to draw a smooth curve through `route`, and not straight segments."""
    dashed: bool = False
    label: Label | None = None
    trunk: list[int] = field(default_factory=list)
    """Ids of strokes that several branches run along, such as a chart's bar. One branch lists them."""

    @property
    def kind(self) -> str:
        return "arrow" if self.heads else "line"


@dataclass(eq=False, slots=True, kw_only=True)
class Diagram:
    nodes: list[Node] = field(default_factory=list)
    """A container comes before what it holds; those equally deep are in drawing order."""
    connectors: list[Connector] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    """Writing that belongs to no node or connector, in reading order."""
    domain: str = "graph"
    units_per_mm: float = CSS_UNITS_PER_MM

    def shapes(self) -> list[Node | Connector]:
        return [*self.nodes, *self.connectors]

    def writing(self) -> list[Label]:
        """Every label that has ink, owned or free."""
        return [shape.label for shape in self.shapes() if shape.label and shape.label.ink] + self.labels
