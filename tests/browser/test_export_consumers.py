"""Exports opened by the JavaScript programs that consume them, all in one page."""

import json
import string
import subprocess
from collections import Counter

import numpy as np
import pytest

from strokewise.diagram.clean import Diagram
from strokewise.export import export_diagram
from tests.exports.specimen import AWKWARD, awkward, everything, expected_links, node
from tools import ROOT


@pytest.fixture(scope="module")
def consumers(browser):
    bundle = subprocess.run(
        [
            "node",
            "--eval",
            """require("esbuild").buildSync({entryPoints: ["tests/exports/consumers.js"], bundle: true,
                minify: true, external: ["@excalidraw/mermaid-to-excalidraw"]})""",
        ],
        cwd=ROOT,
        capture_output=True,
        check=True,
    )
    page = browser.new_page(offline=True)
    page.set_content("<!doctype html><body></body>")
    page.add_script_tag(content=bundle.stdout.decode())
    yield page
    page.close()


@pytest.fixture(scope="module")
def opened(consumers):
    def open_in(program, diagram):
        extension = ".mmd" if program == "mermaid" else f".{program}"
        text = export_diagram(diagram, extension).data.decode()
        return consumers.evaluate("([program, text]) => consumers[program](text)", [program, text])

    return open_in


def test_excalidraw_reads_awkward_labels_as_they_were_written(opened):
    elements = opened("excalidraw", awkward())
    assert Counter(each["text"] for each in elements if each["type"] == "text") == dict.fromkeys(AWKWARD, 3)


def test_excalidraw_keeps_every_element_and_binding_without_repair(opened):
    diagram = everything()
    written = json.loads(export_diagram(diagram, ".excalidraw").data)["elements"]
    for ours, theirs in zip(written, opened("excalidraw", diagram), strict=True):
        for key in ("id", "type", "isDeleted", "boundElements", "containerId", "startBinding", "endBinding"):
            assert theirs.get(key) == ours.get(key), (ours["id"], key)


def test_excalidraw_arrows_and_text_are_bound_from_both_sides(opened):
    diagram = everything()
    elements = {each["id"]: each for each in opened("excalidraw", diagram)}

    def text_of(owner):
        texts = [elements[bound["id"]] for bound in owner["boundElements"] if bound["type"] == "text"]
        assert all(text["containerId"] == owner["id"] for text in texts)
        return "".join(text["originalText"] for text in texts)

    def end_of(arrow, binding):
        if not arrow[binding]:
            return ""
        shape = elements[arrow[binding]["elementId"]]
        assert shape["type"] in ("rectangle", "ellipse", "diamond")
        assert shape["boundElements"].count({"type": "arrow", "id": arrow["id"]}) == 1
        return text_of(shape)

    arrows = [each for each in elements.values() if each["type"] == "arrow"]
    assert [(end_of(each, "startBinding"), end_of(each, "endBinding")) for each in arrows] == expected_links(
        diagram
    )
    assert [text for text in map(text_of, arrows) if text] == ["yes", "loop"]
    marks = [(each["startArrowhead"], each["endArrowhead"], each["strokeStyle"]) for each in arrows[:3]]
    assert marks == [(None, "triangle", "solid"), ("triangle", "triangle", "solid"), (None, None, "dashed")]


def test_excalidraw_keeps_ink_and_groups_it_with_its_owner(opened):
    elements = opened("excalidraw", everything())
    ink = [each for each in elements if each["type"] == "freedraw"]
    owners = [
        each["type"]
        for each in elements
        if each not in ink and any(each["groupIds"] == line["groupIds"] for line in ink)
    ]
    assert len(ink) == 8
    assert sorted(owners) == ["arrow", "rectangle", "rectangle"]


def test_drawio_shows_awkward_labels_as_they_were_written(opened):
    cells = [cell for cell in opened("drawio", awkward()) if cell["value"]]
    assert Counter(cell["value"] for cell in cells) == dict.fromkeys(AWKWARD, 3)
    assert all(cell["shown"] == cell["value"].replace("\n", "") for cell in cells)


def test_drawio_connectors_are_attached_and_run_where_they_were_drawn(opened):
    diagram = everything()
    cells = {cell["id"]: cell for cell in opened("drawio", diagram)}
    edges = [cell for cell in cells.values() if cell["route"]]
    ends = [
        tuple(cells[edge[end]]["value"] if edge[end] else "" for end in ("source", "target"))
        for edge in edges
    ]
    assert ends == expected_links(diagram)
    shift = np.subtract(cells[f"node{diagram.nodes[0].id}"]["box"][:2], diagram.nodes[0].box[:2])
    for edge, connector in zip(edges, diagram.connectors, strict=True):
        assert edge["route"] - shift == pytest.approx(connector.route, abs=1)
    for each in diagram.nodes:
        assert cells[f"node{each.id}"]["box"] - np.tile(shift, 2) == pytest.approx(each.box, abs=0.1)


def test_drawio_keeps_kinds_containers_heads_and_ink(opened):
    cells = opened("drawio", everything())
    named = {cell["value"]: cell for cell in cells}
    assert [named[text]["style"]["shape"] for text in ("diamond", "cylinder")] == ["rhombus", "cylinder"]
    assert [named[text]["style"]["direction"] for text in ("triangle", "down")] == ["north", "south"]
    assert (named["inner"]["parent"], named["middle"]["parent"]) == (
        named["middle"]["id"],
        named["outer"]["id"],
    )
    styles = [cell["style"] for cell in cells if cell["route"]][:3]
    marks = [(style["startArrow"], style["endArrow"], style["dashed"]) for style in styles]
    assert marks == [("none", "block", 0), ("block", "block", 0), ("none", "none", 1)]
    assert sum(cell["style"].get("shape") == "image" for cell in cells) == 4


def unwrapped(texts):
    """Mermaid wraps long labels, at places that depend on the machine's fonts."""
    return sorted("".join(text.split()) for text in texts if text)


def test_mermaid_draws_awkward_labels_as_they_were_written(opened):
    chart = opened("mermaid", awkward())
    for parts in ("nodes", "clusters", "edges"):
        texts = [part["text"] for part in chart[parts]]
        assert unwrapped(texts) == unwrapped(AWKWARD)
        assert {"two\nlines", "x<y & z"} <= set(texts)


def test_mermaid_draws_every_connector_with_placeholders_for_ink(opened):
    diagram = everything()
    chart = opened("mermaid", diagram)
    texts = {part["id"]: part["text"].replace("\n", " ") for part in chart["nodes"] + chart["clusters"]}
    links = [(texts[edge["source"]], texts[edge["target"]]) for edge in chart["edges"]]
    assert links == expected_links(diagram, "[handwriting]", "[drawing]")
    assert [(edge["heads"], edge["dashed"]) for edge in chart["edges"][:3]] == [
        (1, False),
        (2, False),
        (0, True),
    ]
    assert sorted(cluster["text"] for cluster in chart["clusters"]) == ["middle", "outer"]


def test_mermaid_draws_random_punctuation_as_it_was_written(opened):
    pieces = [*string.punctuation, "a", "1. ", "end", "style ", "&lt;", "\\n", "http://a.b"]
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(pieces, 3)).strip() for _ in range(100)]
    chart = opened("mermaid", Diagram(nodes=[node("diamond", 0, 0, text) for text in texts]))
    assert unwrapped(part["text"] for part in chart["nodes"]) == unwrapped(texts)


def test_mermaid_draws_an_empty_diagram(opened):
    assert opened("mermaid", Diagram())["nodes"] == []
