"""What holds for all formats, and the two that need no other program: SVG and text."""

import json
from collections import Counter
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from strokewise.diagram.clean import NODE_KINDS, Diagram
from strokewise.export import EXTENSIONS, export_diagram
from strokewise.ink import InkError
from tests.exports.specimen import AWKWARD, LONG, awkward, everything, label, link, node

SVG = "{http://www.w3.org/2000/svg}"


def svg_of(diagram):
    return ElementTree.fromstring(export_diagram(diagram, ".svg").data)


def texts_in(svg):
    return ["\n".join(line.text or "" for line in text) for text in svg.iter(f"{SVG}text")]


def check_every_format(diagram):
    diagram.domain = "form"
    for extension in EXTENSIONS:
        data = export_diagram(diagram, extension).data
        if extension == ".pptx":
            data = ZipFile(BytesIO(data)).read("ppt/slides/slide1.xml")
        if extension in (".svg", ".drawio", ".pptx"):
            values = [
                value
                for element in ElementTree.fromstring(data).iter()
                for key, value in element.items()
                if key != "value"
            ]
            assert not {"nan", "inf"} & {word for value in values for word in value.split()}
        if extension == ".excalidraw":
            json.loads(data, parse_constant=pytest.fail)
        assert "\0" not in data.decode()


def test_svg_shows_awkward_labels_as_they_were_written():
    assert Counter(texts_in(svg_of(awkward()))) == dict.fromkeys(AWKWARD, 3)


def test_svg_draws_heads_dashes_and_ink():
    svg = svg_of(everything())
    connectors = svg.findall(".//*[@class='shaft']/..")
    assert [len(group.findall("*[@class='head']")) for group in connectors[:3]] == [1, 2, 0]
    assert len(svg.findall(".//*[@stroke-dasharray]")) == 2
    assert len(svg.findall(".//*[@class='ink']")) == 4


def test_a_long_label_is_wrapped_and_shrunk_to_fit_its_node():
    (text,) = svg_of(Diagram(nodes=[node("rectangle", 0, 0, LONG)])).iter(f"{SVG}text")
    assert len(text) == 3
    assert " ".join(line.text for line in text) == LONG
    assert float(text.get("font-size")) < 16


@pytest.mark.parametrize(("written_at", "side"), [(0, 1), (15, 1), (-15, -1)])
def test_a_connectors_label_stands_clear_of_it_on_the_side_where_it_was_written(written_at, side):
    start = node("ellipse", 0, -40)
    arrow = link(start, None, (0, 0), (0, 200), label=label("otherwise", written_at, 100))
    line = svg_of(Diagram(nodes=[start], connectors=[arrow])).find(f".//{SVG}tspan")
    assert 35 < side * float(line.get("x")) < 50


def test_a_paragraph_keeps_its_margin_and_its_width():
    paragraph = label("several words that were written on two lines", 100, 0, width=200)
    paragraph.lines *= 2
    text = svg_of(Diagram(labels=[paragraph])).find(f".//{SVG}text")
    assert (text.get("text-anchor"), [line.get("x") for line in text]) == ("start", ["0.0", "0.0"])


def test_the_same_ink_in_other_units_gives_the_same_picture():
    def picture(scale):
        written = label("word", 0, 0)
        written.lines = [
            written.box._replace(left=-30 * scale, top=-13 * scale, right=30 * scale, bottom=13 * scale)
        ]
        shape = node("rectangle", 0, 0, size=(160 * scale, 80 * scale), label=written)
        return export_diagram(Diagram(nodes=[shape], units_per_mm=4 * scale), ".svg").data

    assert picture(1) == picture(32) == picture(1 / 8)


def test_text_comes_in_reading_order_even_from_sloping_rows():
    places = {"third": (0, 60), "second": (200, -6), "first": (0, 0), "fourth": (200, 66)}
    diagram = Diagram(labels=[label(text, *place) for text, place in places.items()])
    diagram.nodes.append(node("ellipse", 100, 200, "last"))
    assert export_diagram(diagram, ".txt") == (b"first\nsecond\nthird\nfourth\nlast\n", [])


def test_control_characters_are_dropped_and_line_breaks_are_made_plain():
    diagram = Diagram(labels=[label("a\0b\x1b\ud800\tc\r\nd\u2028e\n", 0, 0)])
    assert texts_in(svg_of(diagram)) == ["ab c\nd\ne"]


def test_the_user_is_told_what_became_a_placeholder_and_only_then():
    notes = {
        extension: export_diagram(everything(), extension).notes
        for extension in EXTENSIONS
        if extension != ".html"
    }
    assert (
        notes[".mmd"]
        == notes[".dot"]
        == [
            "3 labels could not be read with confidence, and became [handwriting].",
            "1 drawing became a dashed box: this format holds no ink.",
            "1 loose connector end became a dot.",
        ]
    )
    assert notes[".txt"] == notes[".dot"][:1]
    assert notes[".svg"] == notes[".excalidraw"] == notes[".drawio"] == notes[".pptx"] == []


def test_exporting_twice_gives_the_same_bytes():
    diagram = everything()
    diagram.domain = "form"
    for extension in EXTENSIONS:
        assert export_diagram(diagram, extension) == export_diagram(diagram, f"Name{extension.upper()}")


def test_an_unknown_extension_is_refused_with_the_known_ones():
    with pytest.raises(InkError, match=r"out\.docx: cannot export .*\.pptx"):
        export_diagram(Diagram(), "out.docx")


def test_shapes_nested_thousands_deep_are_refused_clearly():
    nodes = [node("ellipse", 0, 0)]
    for _ in range(3000):
        nodes.append(node("ellipse", 0, 0, container=nodes[-1].id))
    with pytest.raises(InkError, match="nested too deeply"):
        export_diagram(Diagram(nodes=nodes), ".mmd")


def test_only_a_form_can_become_html():
    with pytest.raises(InkError, match='needs the domain "form"'):
        export_diagram(everything(), ".html")


def test_an_empty_diagram_gives_a_valid_file():
    check_every_format(Diagram())


sizes = st.sampled_from([0, 0.001, 20, 160, 1e7])
places = st.tuples(*[st.sampled_from([0, 1, -300, 1e8])] * 2)
texts = st.none() | st.text(st.characters(), max_size=12) | st.just(LONG)
roles = st.sampled_from([None, "button", "textbox", "radio", "checkbox", "combobox", "label", '"><'])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_degenerate_shapes_and_any_text_give_valid_files(data):
    draw, nodes = data.draw, []
    for kind in draw(st.lists(st.sampled_from([*NODE_KINDS, "text"]), max_size=4)):
        container = draw(st.sampled_from([None, *(each.id for each in nodes)]))
        size = (draw(sizes), draw(sizes))
        nodes.append(node(kind, *draw(places), draw(texts), size, role=draw(roles), container=container))
    ends = st.sampled_from([None, *nodes])
    connectors = [
        link(
            draw(ends),
            draw(ends),
            *route,
            heads=draw(st.integers(0, 2)),
            curved=draw(st.booleans()),
            label=label(draw(texts), 0, 0),
        )
        for route in draw(st.lists(st.lists(places, min_size=2, max_size=8), max_size=3))
    ]
    with np.errstate(all="raise"):
        check_every_format(Diagram(nodes=nodes, connectors=connectors))
