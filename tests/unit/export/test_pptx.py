import subprocess
from collections import Counter
from io import BytesIO
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE, MSO_SHAPE_TYPE

from strokewise.diagram.clean import Diagram
from strokewise.export import export_diagram, export_pages
from strokewise.ink import Page
from tests.exports.specimen import AWKWARD, awkward, everything, expected_links, link, node

DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"


def shapes_of(diagram):
    return list(Presentation(BytesIO(export_diagram(diagram, ".pptx").data)).slides[0].shapes)


def connectors(shapes):
    return [shape for shape in shapes if shape.shape_type == MSO_SHAPE_TYPE.LINE]


def path_of(connector):
    """The corners that PowerPoint draws, from ECMA-376's definitions of the connectors."""
    xml, size = connector.element, np.array([connector.width, connector.height])
    legs = int(xml.xpath(".//a:prstGeom/@prst")[0][-1])
    stops = [int(formula.split()[1]) / 100_000 for formula in xml.xpath(".//a:gd/@fmla")] + [1, 1]
    corners = [np.zeros(2)]
    for leg, stop in enumerate(stops):
        corners.append(np.where(np.arange(2) == leg % 2, stop, corners[-1]))
    points = (np.array(corners if legs > 1 else [(0, 0), (1, 1)]) - 0.5) * size
    points *= [-1 if xml.xpath(f".//a:xfrm/@flip{axis}") else 1 for axis in "HV"]
    if xml.xpath(".//a:xfrm/@rot") == ["5400000"]:
        points = points[:, ::-1] * (-1, 1)
    return points + size / 2 + (connector.left, connector.top)


def test_python_pptx_reads_awkward_labels_as_they_were_written():
    texts = [shape.text for shape in shapes_of(awkward()) if shape.has_text_frame and shape.text]
    assert Counter(texts) == dict.fromkeys(AWKWARD, 3)


def test_nodes_are_native_shapes_that_hold_their_text():
    shapes = {shape.text: shape for shape in shapes_of(everything()) if shape.has_text_frame}
    presets = {
        "rectangle": MSO_SHAPE.RECTANGLE,
        "ellipse": MSO_SHAPE.OVAL,
        "diamond": MSO_SHAPE.DIAMOND,
        "parallelogram": MSO_SHAPE.PARALLELOGRAM,
        "hexagon": MSO_SHAPE.FLOWCHART_PREPARATION,
        "triangle": MSO_SHAPE.ISOSCELES_TRIANGLE,
    }
    assert {text: shapes[text].auto_shape_type for text in presets} == presets
    assert {shapes[text].shape_type for text in ("cylinder", "down", "backward")} == {MSO_SHAPE_TYPE.FREEFORM}


def test_drawings_and_unread_labels_stay_as_ink():
    freeforms = [shape for shape in shapes_of(everything()) if len(shape.element.xpath(".//a:lnTo")) == 60]
    assert Counter(shape.name.split()[0] for shape in freeforms) == {"Handwriting": 3, "Drawing": 1}


def test_heads_and_dashes_are_kept():
    def marks(connector):
        return [bool(connector.element.xpath(f".//a:{tag}")) for tag in ("headEnd", "tailEnd", "prstDash")]

    one, two, none = map(marks, connectors(shapes_of(everything()))[:3])
    assert (one, two, none) == ([False, True, False], [True, True, False], [False, False, True])


def test_everything_is_on_the_slide_with_an_id_of_its_own():
    deck = Presentation(BytesIO(export_diagram(everything(), ".pptx").data))
    shapes = list(deck.slides[0].shapes)
    assert len({shape.shape_id for shape in shapes}) == len(shapes)
    for shape in shapes:
        assert 0 <= shape.left <= shape.left + shape.width <= deck.slide_width
        assert 0 <= shape.top <= shape.top + shape.height <= deck.slide_height


ROUTES = [
    [(50, 0), (300, 150)],
    [(50, 0), (300, 0), (300, 150)],
    [(50, 0), (120, 0), (120, 200), (250, 200)],
    [(50, 0), (400, 0), (400, 200), (350, 200)],
    [(50, 0), (120, 0), (120, 320), (300, 320), (300, 250)],
    [(50, 0), (120, 0), (120, 320), (420, 320), (420, 200), (350, 200)],
]


@pytest.mark.parametrize("route", ROUTES)
def test_an_elbow_follows_its_route_however_that_is_turned_or_mirrored(route):
    for turn, flips in product((1, -1), product((1, -1), repeat=2)):
        points, (x, y) = np.array(route)[:, ::turn] * flips, np.array((300, 200))[::turn] * flips
        ends = [node("rectangle", 0, 0, size=(100, 100)), node("rectangle", x, y, size=(100, 100))]
        first, _, connector = shapes_of(Diagram(nodes=ends, connectors=[link(*ends, *points)]))
        centre = (first.left + first.width / 2, first.top + first.height / 2)
        assert (path_of(connector) - centre) * 100 / first.width == pytest.approx(points, abs=0.1)


def test_a_route_with_more_bends_than_any_connector_still_joins_its_nodes():
    ends = [node("rectangle", 0, 0, size=(100, 100)), node("rectangle", 500, 400, size=(100, 100))]
    stairs = [(50 + 50 * ((step + 1) // 2), 50 * (step // 2)) for step in range(17)]
    first, second, connector = shapes_of(Diagram(nodes=ends, connectors=[link(*ends, *stairs)]))
    start, *_, end = path_of(connector)
    assert (start[0], end[0]) == pytest.approx((first.left + first.width, second.left), abs=2)


@pytest.fixture(scope="module")
def impress(program, tmp_path_factory):
    """The slides of `awkward` and `everything`, as LibreOffice understood them."""
    folder, diagrams = tmp_path_factory.mktemp("impress"), iter((awkward(), everything()))
    (folder / "deck.pptx").write_bytes(export_pages([Page(), Page()], ".pptx", lambda _: next(diagrams)).data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program("soffice", "libreoffice"), profile, "--headless", "--convert-to", "fodp", "deck.pptx"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=300)
    return list(ElementTree.parse(folder / "deck.fodp").iter(f"{DRAW}page"))


def text_in(shape):
    return "\n".join("".join(paragraph.itertext()) for paragraph in shape.iter(f"{TEXT}p"))


def test_libreoffice_reads_awkward_labels_as_they_were_written(impress):
    texts = filter(None, map(text_in, impress[0].iter(f"{DRAW}custom-shape")))
    assert Counter(texts) == dict.fromkeys(AWKWARD, 3)


def test_libreoffice_attaches_each_connector_to_the_right_side_of_its_nodes(impress):
    diagram = everything()
    shapes = {shape.get(f"{DRAW}id"): shape for shape in impress[1].iter(f"{DRAW}custom-shape")}
    nodes = {node.id: node for node in diagram.nodes}
    found = impress[1].findall(f"{DRAW}connector")
    for connector, element, texts in zip(diagram.connectors, found, expected_links(diagram), strict=True):
        ends = zip(
            ("start", "end"),
            "12",
            (connector.source, connector.target),
            connector.route[[0, -1]],
            texts,
            strict=True,
        )
        for end, number, node_id, point, text in ends:
            if node_id is None:
                assert element.get(f"{DRAW}{end}-shape") is None
                continue
            shape, box = shapes[element.get(f"{DRAW}{end}-shape")], nodes[node_id].box
            assert text_in(shape) == text
            place = (_lengths(element, f"x{number}", f"y{number}") - _lengths(shape, "x", "y")) / _lengths(
                shape, "width", "height"
            )
            assert place == pytest.approx((point - box[:2]) / (box.width, box.height), abs=0.35)


def _lengths(element, *names):
    return np.array([float(element.get(SVG + name)[:-2]) for name in names])
