"""Builds the diagram's graph from its symbols, with everything still where it was drawn."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from strokewise.diagram.branches import connect
from strokewise.diagram.clean import CONNECTOR_KINDS, NODE_KINDS, Box, Connector, Diagram, Label, Node
from strokewise.diagram.corrections import reconnect
from strokewise.diagram.ends import find_ends
from strokewise.diagram.evidence import Evidence
from strokewise.diagram.joining import Symbol
from strokewise.diagram.outlines import fit, outline
from strokewise.diagram.owners import HELD, PARAGRAPH_STROKES, Owner, area, enclosing, find_owners
from strokewise.diagram.plane import TINY, Complexes, as_points
from strokewise.diagram.routes import follow, simplify
from strokewise.diagram.writing import box_words, in_reading_order
from strokewise.ink import Steps, Stroke
from strokewise.ink.steps import portion

_FIT_POINTS = 192
_SYMBOLS_A_STEP = 16


def text_node(label: Label) -> Node:
    """Bare writing in the place of a node."""
    box = label.box
    return Node(
        strokes=label.strokes, ink=label.ink, kind="text", box=box, outline=outline("text", box), label=label
    )


class Assembly:
    def __init__(self, strokes: Sequence[Stroke], evidence: Evidence) -> None:
        self._strokes = strokes
        self._evidence = evidence
        self._position_of = {stroke.id: position for position, stroke in enumerate(strokes)}
        self._nodes: list[Node] = []
        self._connectors: list[Connector] = []
        self._lines: list[Complexes] = []
        self._labels: list[Label] = []

    def build(self, symbols: Sequence[Symbol]) -> Steps[Diagram]:
        yield from portion(self._add_all([symbol for symbol in symbols if symbol.kind != "text"]), 0, 0.2)
        yield from portion(self._nest(), 0.2, 0.25)
        writing = yield from portion(
            self._parted([symbol for symbol in symbols if symbol.kind == "text"]), 0.25, 0.3
        )
        yield from portion(self._add_all(writing), 0.3, 0.35)
        holders = yield from portion(
            enclosing(self._nodes, [label.box for label in self._labels], 0), 0.35, 0.4
        )
        around = dict(zip(self._labels, holders, strict=True))
        yield from portion(self._attach(around), 0.4, 0.6)
        free = yield from portion(self._give_labels(around), 0.6, 0.8)
        diagram = Diagram(nodes=self._outermost_first(), connectors=self._connectors, labels=free)
        yield from portion(box_words(diagram.writing(), self._evidence, self._position_of), 0.8, 1)
        diagram.labels = in_reading_order(free)
        return diagram

    def _ink(self, members: Sequence[int]) -> dict[str, Any]:
        strokes = [self._strokes[member] for member in members]
        return {"strokes": [stroke.id for stroke in strokes], "ink": [stroke.points for stroke in strokes]}

    def _add_all(self, symbols: Sequence[Symbol]) -> Steps[None]:
        for done, symbol in enumerate(symbols, 1):
            self._add(symbol)
            if done % _SYMBOLS_A_STEP == 0:
                yield done / len(symbols)

    def _parted(self, writing: Sequence[Symbol]) -> Steps[list[Symbol]]:
        """Writing may spill out of its node, but one label never lies in two."""
        paths, containers = self._evidence.paths, {node.container for node in self._nodes}
        leaves = [node for node in self._nodes if node.id not in containers and node.kind != "other"]
        holders = yield from enclosing(leaves, np.hstack((as_points(paths.low), as_points(paths.high))), 0)
        parted = []
        for symbol in writing:
            pieces: dict[Node | None, list[int]] = defaultdict(list)
            for member in symbol.members:
                pieces[holders[member]].append(member)
            is_one = symbol.said or len(pieces.keys() - {None}) < 2
            parted += [symbol] if is_one else [Symbol(tuple(piece), "text") for piece in pieces.values()]
        return parted

    def _add(self, symbol: Symbol) -> None:
        ink, said = self._ink(symbol.members), symbol.said
        part: Node | Connector | Label
        if symbol.kind in NODE_KINDS:
            spread = np.concatenate(ink["ink"]) if symbol.kind == "other" else as_points(self._spread(symbol))
            box, corners = fit(symbol.kind, spread)
            part = Node(
                **ink, kind=symbol.kind, box=box, outline=corners, role=said.get("role"), dashed=symbol.dashed
            )
            self._nodes.append(part)
        elif symbol.kind in CONNECTOR_KINDS:
            course = follow(self._evidence, symbol.members, symbol.kind == "arrow")
            route, curved = simplify(course.line)
            part = Connector(
                **ink, route=as_points(route), heads=course.heads, curved=curved, dashed=symbol.dashed
            )
            self._connectors.append(part)
            self._lines.append(course.line)
        else:
            typed = said.get("text")
            box = Box.around(np.concatenate(ink["ink"]))
            part = Label(**ink, box=box, text=typed or None, typed=typed is not None)
            self._labels.append(part)
        part.said = said

    def _spread(self, symbol: Symbol) -> Complexes:
        """Points spread evenly over the symbol's ink."""
        paths, members = self._evidence.paths, list(symbol.members)
        along = (paths.length[members] + TINY).repeat(paths.fine.shape[1]).cumsum()
        return paths.fine[members].ravel()[along.searchsorted(np.linspace(0, along[-1], _FIT_POINTS))]

    def _nest(self) -> Steps[None]:
        around = yield from enclosing(self._nodes, [node.box for node in self._nodes], HELD)
        node_of = _by_stroke(self._nodes)
        for node, container in zip(self._nodes, around, strict=True):
            if "owner" in node.said:
                container = node_of.get(node.said["owner"])
            # Only a larger node may hold another, so containers never form a circle.
            node.container = container.id if container and area(container.box) > area(node.box) else None

    def _attach(self, around: dict[Label, Node | None]) -> Steps[None]:
        containers = {node.container for node in self._nodes}
        bare = [
            label
            for label, holder in around.items()
            if (not holder or holder.id in containers)
            and "owner" not in label.said
            and len(label.strokes) < PARAGRAPH_STROKES
        ]
        ends = yield from find_ends(self._connectors, np.array(self._lines), self._nodes, bare)
        label_of = {stroke: label for label in self._labels for stroke in label.strokes}
        chosen = [label_of.get(each.said.get(key, "")) for each in self._connectors for key in ("from", "to")]
        touched = [end.touches for end in ends if ("from", "to")[end.side] not in end.connector.said]
        promoted = {label: text_node(label) for label in touched + chosen if isinstance(label, Label)}
        for label, node in promoted.items():
            holder = around.pop(label)
            node.container = holder.id if holder else None
            self._nodes.append(node)
        for end in ends:
            if isinstance(end.touches, Label):
                end.touches = promoted.get(end.touches)
        self._connectors = connect(ends)
        node_of = _by_stroke(self._nodes)
        for connector in self._connectors:
            reconnect(connector, node_of)

    def _give_labels(self, around: dict[Label, Node | None]) -> Steps[list[Label]]:
        """Returns the labels that stay free."""
        parts: list[Owner] = [*(node for node in self._nodes if node.kind != "text"), *self._connectors]
        unsaid = {label: holder for label, holder in around.items() if "owner" not in label.said}
        owners = yield from find_owners(
            list(unsaid), list(unsaid.values()), self._nodes, self._connectors, self._position_of
        )
        part_of = {stroke: part for part in parts for stroke in part.strokes}
        pieces: dict[Owner | None, list[Label]] = defaultdict(list)
        for label in around:
            pieces[owners.get(label) or part_of.get(label.said.get("owner", ""))].append(label)

        free = pieces[None]
        for part in parts:
            if text := part.said.get("text"):
                box = part.box if isinstance(part, Node) else _middle(part)
                pieces[part].insert(0, Label(strokes=part.strokes, box=box, text=text, typed=True))
            if typed := [label for label in pieces[part] if label.text]:
                part.label = typed[0]
                free += [label for label in pieces[part] if label is not part.label]
            elif pieces[part]:
                part.label = self._united(pieces[part])
        return free

    def _united(self, labels: Sequence[Label]) -> Label:
        if len(labels) == 1:
            return labels[0]
        ink = self._ink(sorted(self._position_of[stroke] for label in labels for stroke in label.strokes))
        return Label(
            **ink, box=Box.around(np.concatenate(ink["ink"])), typed=any(label.typed for label in labels)
        )

    def _outermost_first(self) -> list[Node]:
        container_of = {node.id: node.container for node in self._nodes}

        def depth_and_order(node: Node) -> tuple[int, int]:
            depth, container = 0, node.container
            while container is not None:
                depth, container = depth + 1, container_of[container]
            return depth, self._position_of[node.strokes[0]]

        return sorted(self._nodes, key=depth_and_order)


def _by_stroke(nodes: Sequence[Node]) -> dict[int, Node]:
    return {stroke: node for node in nodes for stroke in node.strokes}


def _middle(connector: Connector) -> Box:
    half = len(connector.route) // 2
    x, y = (connector.route[half] + connector.route[-1 - half]).tolist()
    return Box(x / 2, y / 2, x / 2, y / 2)
