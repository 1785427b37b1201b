import numpy as np

from strokewise.diagram import recognise, tidy
from strokewise.study.sketches import draw
from tests.unit.diagram.drawn import blank, divided, ids, tidied, two_boxes


def test_a_label_is_split_into_lines_and_words_in_reading_order() -> None:
    sheet = blank()
    sheet.node("rectangle", "boil the water\nand wait", (0, 0))
    label = tidied(sheet).nodes[0].label
    assert (len(label.lines), len(label.words)) == (2, 5)
    assert label.words == sorted(
        label.words, key=lambda word: (word.centre[1] > label.lines[0].bottom, word.left)
    )


def test_writing_belongs_to_its_node_its_connector_or_nothing() -> None:
    sheet, one, two = two_boxes()
    sheet.connect(one, two)
    beside, title = sheet.write("sends", (35, -5)), sheet.write("My plan", (20, -45))
    diagram = tidied(sheet)
    assert [node.label.strokes for node in diagram.nodes] == [ids(sheet, sheet.marks[at]) for at in (1, 3)]
    assert diagram.connectors[0].label.strokes == ids(sheet, beside)
    assert [label.strokes for label in diagram.labels] == [ids(sheet, title)]


def test_labels_are_read_with_their_line_breaks_unless_reading_is_off() -> None:
    sheet = blank()
    sheet.node("rectangle", "water\nplants", (0, 0))
    page = divided(sheet.page())
    assert tidy(page).nodes[0].label.text == "water\nplants"
    assert recognise(page).recognised[1]["text"] == "water plants"
    assert "text" not in recognise(page, read=False).recognised[1]


def test_free_writing_comes_in_reading_order() -> None:
    sheet = blank()
    marks = [sheet.write("word", place) for place in ((90, 50), (90, 0), (0, 51), (0, 1))]
    assert [label.id for label in tidied(sheet).labels] == [ids(sheet, marks[at])[0] for at in (3, 1, 2, 0)]


def test_every_stroke_is_in_exactly_one_symbol() -> None:
    for name, domain in (
        ("table", "graph"),
        ("chart", "flowchart"),
        ("check-list", "form"),
        ("musical-notes", "form"),
    ):
        page = divided(draw(name, np.random.default_rng(0)))
        held = [
            stroke
            for symbol in recognise(page, domain, read=False).recognised
            for stroke in symbol["strokes"]
        ]
        assert sorted(held) == [stroke.id for stroke in page.strokes]
