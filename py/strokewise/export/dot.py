"""A Graphviz graph. `dot` lays it out afresh, and `neato -n` keeps the sketch's positions."""

from collections.abc import Iterator

from strokewise.export.artwork import Artwork
from strokewise.export.graph import Edge, Graph, Vertex, make_graph

# Graphviz knows the other shapes by our names for them.
SHAPES = {"rectangle": "box", "other": "box", "text": "plaintext"}
DIRECTIONS = ("none", None, "both")
# Graphviz reads backslash codes and HTML entities even in a plain quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})


def write(art: Artwork, notes: list[str]) -> str:
    graph = make_graph(art, notes)
    body = [
        f'graph [rankdir={graph.direction}, compound=true, fontname="Helvetica"]',
        'node [fontname="Helvetica"]',
        'edge [fontname="Helvetica"]',
        *_vertices(graph, None),
        *(_edge(edge, graph) for edge in graph.edges),
    ]
    return "digraph {\n" + "".join(f"    {line}\n" for line in body) + "}\n"


def _vertices(graph: Graph, container: str | None) -> Iterator[str]:
    for vertex in graph.members[container]:
        style = "dashed" if vertex.dashed else "solid"
        if vertex.name not in graph.members:
            shape = SHAPES.get(vertex.shape, vertex.shape)
            yield _statement(vertex.name, label=vertex.text, shape=shape, style=style, pos=_position(vertex))
            continue
        yield f"subgraph cluster_{vertex.name} {{"
        # Both are always set, since a cluster inherits them from the one around it.
        yield "    " + _statement("graph", label=vertex.text, style=style)
        # An edge can only end at a node, and is then cut off at the cluster's border.
        if any(vertex.name in (edge.source, edge.target) for edge in graph.edges):
            yield "    " + _statement(
                vertex.name, label="", shape="point", style="invis", pos=_position(vertex)
            )
        yield from (f"    {line}" for line in _vertices(graph, vertex.name))
        yield "}"


def _edge(edge: Edge, graph: Graph) -> str:
    def cluster(name: str, other_end: str) -> str | None:
        return f"cluster_{name}" if name in graph.members and not _holds(graph, name, other_end) else None

    return _statement(
        f"{edge.source} -> {edge.target}",
        label=edge.text or None,
        dir=DIRECTIONS[edge.connector.heads],
        style="dashed" if edge.connector.dashed else None,
        ltail=cluster(edge.source, edge.target),
        lhead=cluster(edge.target, edge.source),
    )


def _holds(graph: Graph, outer: str, name: str) -> bool:
    return outer == name or any(_holds(graph, inner.name, name) for inner in graph.members.get(outer, ()))


def _position(vertex: Vertex) -> str:
    x, y = vertex.box.centre
    return f"{x:.0f},{-y:.0f}"


def _statement(subject: str, **attributes: str | None) -> str:
    given = [
        f'{name}="{value.translate(_ESCAPES)}"' for name, value in attributes.items() if value is not None
    ]
    return f"{subject} [{', '.join(given)}]" if given else subject
