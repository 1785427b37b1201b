"""Flowcharts: each shape has its customary role."""

from strokewise.diagram.clean import Box, Diagram, Node
from strokewise.diagram.domains.base import Domain

ROLE_OF_KIND = {"rectangle": "process", "diamond": "decision", "parallelogram": "data"}
ROUND = 1.7
"""A connection is a circle: its longer side is less than this many times its shorter."""
ONE_LETTER = 1.1
"""A connection's label, if it has one, is one letter: about as wide as it is tall, in few strokes."""
STROKES_OF_A_LETTER = 3


class Flowchart(Domain):
    roles = ("process", "decision", "data", "terminator", "connection")

    def interpret(self, diagram: Diagram) -> None:
        containers = {node.container for node in diagram.nodes}
        for node in diagram.nodes:
            if node.role is None and (node.id not in containers or not node.dashed):
                node.role = _ellipse_role(node) if node.kind == "ellipse" else ROLE_OF_KIND.get(node.kind)
        steps = {node.id for node in diagram.nodes if node.role}
        for connector in diagram.connectors:
            # Every flow has a direction. Where the head was left off, it runs the way that it was drawn.
            is_flow = {connector.source, connector.target} <= steps and not connector.dashed
            if is_flow and not connector.heads and not connector.said.keys() & {"kind", "heads"}:
                connector.heads = 1


def _ellipse_role(node: Node) -> str:
    label = node.label
    brief = not label or (
        len(label.strokes) <= STROKES_OF_A_LETTER and label.box.width < ONE_LETTER * label.box.height
    )
    return "connection" if brief and _is_round(node.box) else "terminator"


def _is_round(box: Box) -> bool:
    return max(box.width, box.height) < ROUND * min(box.width, box.height)
