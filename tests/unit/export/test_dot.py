import json
import subprocess
from collections import Counter

import pytest

from strokewise.diagram.clean import Diagram
from strokewise.export import export_diagram
from tests.exports.specimen import AWKWARD, awkward, everything, expected_links, link, node


@pytest.fixture(scope="module")
def drawn(program):
    def draw(diagram, *options):
        """The graph as laid out, with the text that was drawn as each part's `shown`."""
        source = export_diagram(diagram, ".dot").data
        done = subprocess.run([program("dot"), "-Tjson", *options], input=source, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        graph = {"edges": []} | json.loads(done.stdout)
        for part in graph["objects"] + graph["edges"]:
            part["shown"] = "\n".join(step["text"] for step in part.get("_ldraw_", []) if step["op"] == "T")
        for edge in graph["edges"]:
            edge["ends"] = tuple(graph["objects"][edge[end]]["shown"] for end in ("tail", "head"))
        return graph

    return draw


@pytest.fixture(scope="module")
def graph(drawn):
    return drawn(everything())


def test_dot_draws_awkward_labels_as_they_were_written(drawn):
    graph = drawn(awkward())
    shown = Counter(part["shown"] for part in graph["objects"] + graph["edges"] if part["shown"])
    assert shown == dict.fromkeys(AWKWARD, 3)


def test_each_kind_has_its_shape(graph):
    shapes = {part["shown"]: part.get("shape") for part in graph["objects"]}
    kinds = ["ellipse", "diamond", "parallelogram", "hexagon", "cylinder", "triangle"]
    assert [shapes[text] for text in (*kinds, "rectangle", "inner")] == [*kinds, "box", "circle"]


def test_drawings_and_unread_labels_become_connected_placeholders(graph):
    links = expected_links(everything(), "[handwriting]", "[drawing]")
    # The container's edge ends at an invisible node inside it.
    links[links.index(("rectangle", "outer"))] = ("rectangle", "")
    assert sorted(edge["ends"] for edge in graph["edges"]) == sorted(links)


def test_heads_and_dashes_are_drawn(graph):
    edges = {edge["ends"]: edge for edge in graph["edges"]}
    heads = {ends: ("_tdraw_" in edge, "_hdraw_" in edge) for ends, edge in edges.items()}
    assert heads["rectangle", "ellipse"] == (False, True)
    assert heads["ellipse", "diamond"] == (True, True)
    assert heads["diamond", "parallelogram"] == (False, False)
    assert [ends for ends, edge in edges.items() if edge.get("style") == "dashed"] == [
        ("diamond", "parallelogram")
    ]


def test_containers_are_nested_clusters_that_edges_can_end_at(graph):
    parts = {part["shown"]: part for part in graph["objects"]}
    outer, middle = parts["outer"], parts["middle"]
    assert outer["subgraphs"] == [middle["_gvid"]]
    assert middle["nodes"] == [parts["inner"]["_gvid"]]
    assert (outer["style"], middle["style"]) == ("dashed", "solid")
    assert [edge["lhead"] for edge in graph["edges"] if "lhead" in edge] == [outer["name"]]


def test_a_container_may_be_linked_to_itself_and_to_what_it_holds(drawn):
    outer = node("rectangle", 0, 0, size=(400, 400))
    inner = node("rectangle", 0, 0, "inner", container=outer.id)
    links = [link(outer, other, (0, 0), (9, 9)) for other in (outer, inner)]
    assert len(drawn(Diagram(nodes=[outer, inner], connectors=links))["edges"]) == 2


@pytest.mark.parametrize(("x", "y", "direction"), [(0, 1, "TB"), (1, 0, "LR"), (0, -1, "BT"), (-1, 0, "RL")])
def test_the_layout_runs_the_way_the_sketch_does(drawn, x, y, direction):
    first, second = node("rectangle", 0, 0, "a"), node("rectangle", 300 * x, 300 * y, "b")
    diagram = Diagram(nodes=[first, second], connectors=[link(first, second, (0, 0), (300 * x, 300 * y))])
    assert drawn(diagram)["rankdir"] == direction


def test_neato_keeps_the_positions_of_the_sketch(drawn):
    nodes = [node("rectangle", 0, 0, "a"), node("rectangle", 300, 200, "b")]
    first, second = (
        complex(*map(float, part["pos"].split(",")))
        for part in drawn(Diagram(nodes=nodes), "-Kneato", "-n")["objects"]
    )
    assert second - first == pytest.approx(300 - 200j, abs=1)
