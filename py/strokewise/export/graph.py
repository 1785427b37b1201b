"""The diagram as nodes and edges alone, for formats that hold no ink and lay themselves out."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from strokewise.diagram.clean import Box, Connector, Label
from strokewise.export.artwork import Artwork, grown
from strokewise.export.lettering import labels_of
from strokewise.export.notes import UNREAD, note_on, note_unread

DRAWING = "[drawing]"
# An ellipse no longer than this, for its height, is a circle.
CIRCLE_RATIO = 1.3
LOOSE_END_RADIUS = 3


class Vertex(NamedTuple):
    name: str
    shape: str
    """A node's kind, `circle`, or `point` for a connector's loose end."""
    text: str
    box: Box
    dashed: bool = False


class Edge(NamedTuple):
    source: str
    target: str
    text: str
    connector: Connector


class Graph(NamedTuple):
    members: dict[str | None, list[Vertex]]
    """The vertices in each container, by its name. Those in none are under None."""
    edges: list[Edge]
    direction: str
    """The way most connectors run: TB, BT, LR or RL."""


def make_graph(art: Artwork, notes: list[str]) -> Graph:
    names: dict[int | None, str] = {node.id: f"n{number}" for number, node in enumerate(art.nodes, 1)}
    members: dict[str | None, list[Vertex]] = defaultdict(list, {None: []})
    for node in art.nodes:
        shape, text = node.kind, _text(node.label)
        if shape == "ellipse" and node.box.width <= CIRCLE_RATIO * node.box.height:
            shape = "circle"
        elif shape == "other":
            text = text or DRAWING
        vertex = Vertex(names[node.id], shape, text, node.box, node.dashed or shape == "other")
        members[names.get(node.container)].append(vertex)
    for number, label in enumerate(art.labels, 1):
        members[None].append(Vertex(f"t{number}", "text", _text(label), label.box))

    loose: list[Vertex] = []

    def end(node_id: int | None, x: float, y: float) -> str:
        if node_id is not None:
            return names[node_id]
        loose.append(Vertex(f"p{len(loose) + 1}", "point", "", grown(Box(x, y, x, y), LOOSE_END_RADIUS)))
        return loose[-1].name

    edges = [
        Edge(end(each.source, *each.route[0]), end(each.target, *each.route[-1]), _text(each.label), each)
        for each in art.connectors
    ]
    members[None] += loose
    note_unread(notes, labels_of(art))
    drawings = sum(node.kind == "other" for node in art.nodes)
    note_on(notes, drawings, "drawing", "became a dashed box: this format holds no ink.")
    note_on(notes, len(loose), "loose connector end", "became a dot.")
    return Graph(dict(members), edges, _direction(art.connectors))


def _text(label: Label | None) -> str:
    return (label.text or UNREAD) if label else ""


def _direction(connectors: list[Connector]) -> str:
    # Each connector has one vote, so that a long way back does not cancel the steps that it repeats.
    runs = np.array([connector.route[-1] - connector.route[0] for connector in connectors]).reshape(-1, 2)
    level = abs(runs[:, 0]) > abs(runs[:, 1])
    votes = {
        "TB": ~level & (runs[:, 1] > 0),
        "LR": level & (runs[:, 0] > 0),
        "BT": ~level & (runs[:, 1] < 0),
        "RL": level & (runs[:, 0] < 0),
    }
    return max(votes, key=lambda direction: int(votes[direction].sum()))
