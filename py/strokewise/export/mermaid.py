"""A Mermaid flowchart."""

import re
from collections.abc import Iterator

from strokewise.export.artwork import Artwork
from strokewise.export.graph import Edge, Graph, Vertex, make_graph

# The classic brackets work in every Mermaid. Only the triangle needs the syntax of version 11.3.
SHAPES = {
    "rectangle": '["{}"]',
    "ellipse": '(["{}"])',
    "circle": '(("{}"))',
    "diamond": '{{"{}"}}',
    "parallelogram": '[/"{}"/]',
    "hexagon": '{{{{"{}"}}}}',
    "cylinder": '[("{}")]',
    "triangle": '["{}"]@{{ shape: tri }}',
    "other": '["{}"]',
    "text": '["{}"]',
    "point": '(("{}"))',
}
STYLES = {"dashed": "stroke-dasharray: 6 5", "bare": "fill: none, stroke: none"}
SOLID_LINKS = ("---", "-->", "<-->")
DASHED_LINKS = ("-.-", "-.->", "<-.->")
# Mermaid's default `maxEdges`, which a diagram cannot raise for itself.
MOST_EDGES = 500

# Even in quotes, Mermaid reads entities, HTML, Markdown, maths, icons, comments and directives in a label.
# So all punctuation is written as a code, but for a few marks that mean nothing in mid-line.
# "direction LR" is taken for a statement wherever it stands, so a code stands for its first letter.
_SPECIAL = re.compile(r"""["#$%&*:;<>@\\^_`{|}~]|\](?=[(\[])|^[-+= ]|(?<=\d)[.)](?= |$)|d(?=irection\s)""")


def write(art: Artwork, notes: list[str]) -> str:
    graph = make_graph(art, notes)
    if len(graph.edges) > MOST_EDGES:
        notes.append(
            f"Mermaid draws more than {MOST_EDGES} connectors only if its maxEdges setting is raised."
        )
    body = [*_vertices(graph, None), *map(_edge, graph.edges), *_classes(graph)]
    return f"flowchart {graph.direction}\n" + "".join(f"    {line}\n" for line in body)


def _vertices(graph: Graph, container: str | None) -> Iterator[str]:
    for vertex in graph.members[container]:
        if vertex.name in graph.members:
            yield f'subgraph {vertex.name}["{_escaped(vertex.text)}"]'
            yield from (f"    {line}" for line in _vertices(graph, vertex.name))
            yield "end"
        else:
            yield vertex.name + SHAPES[vertex.shape].format(_escaped(vertex.text))


def _edge(edge: Edge) -> str:
    link = (DASHED_LINKS if edge.connector.dashed else SOLID_LINKS)[edge.connector.heads]
    label = f'|"{_escaped(edge.text)}"|' if edge.text else ""
    return f"{edge.source} {link}{label} {edge.target}"


def _classes(graph: Graph) -> Iterator[str]:
    vertices = [vertex for members in graph.members.values() for vertex in members]
    for name, style in STYLES.items():
        if styled := [vertex.name for vertex in vertices if _class(vertex) == name]:
            yield f"classDef {name} {style}"
            yield f"class {','.join(styled)} {name}"


def _class(vertex: Vertex) -> str | None:
    return "bare" if vertex.shape == "text" else "dashed" if vertex.dashed else None


def _escaped(text: str) -> str:
    """An empty label is a space, since Mermaid refuses empty quotes."""
    lines = (_SPECIAL.sub(lambda special: f"#{ord(special[0])};", line) for line in text.split("\n"))
    return "<br>".join(lines) or " "
