"""The interface of a domain."""

from strokewise.diagram.clean import Diagram


class Domain:
    """A plain graph of nodes and connectors, which is what every other domain starts from."""

    roles: tuple[str, ...] = ()
    anchor: float = 0.5
    """Where across their width the nodes of a column line up: 0 is the left edge, 0.5 the centre."""

    def interpret(self, diagram: Diagram) -> None:
        """Gives roles, and may rebuild parts. A role that a node already has is a person's, and must stay."""
