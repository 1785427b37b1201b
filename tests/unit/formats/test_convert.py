import json
from xml.etree import ElementTree

import pytest
from numpy.random import default_rng

from strokewise.browser import files
from strokewise.cli import main
from strokewise.formats import dump_pages, page_from_json, read_pages, write_pages
from strokewise.ink import InkError, finish
from strokewise.study.sketches import draw

SVG = "{http://www.w3.org/2000/svg}"
NOTEBOOK = b"""<xournal><page><layer><image/></layer></page>
<page><layer><stroke>0 0 72 0</stroke></layer></page></xournal>"""


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.xopp").write_bytes(NOTEBOOK)
    return "notes.xopp"


def layers(svg):
    return {layer.get("id"): [path.get("d") for path in layer] for layer in svg.iterfind(f"{SVG}g")}


def test_convert_writes_every_page_and_says_what_it_left_out(notebook, capsys):
    assert main(["convert", notebook, "-o", "all.jsonl"]) == 0
    assert [len(page.strokes) for page in read_pages("all.jsonl")] == [0, 1]
    assert capsys.readouterr().err == "notes.xopp: Left out 1 image.\n"


def test_several_pages_are_not_squeezed_into_a_file_of_one(notebook, tmp_path, capsys):
    assert main(["convert", notebook, "-o", "one.json"]) == 1
    assert "--page N" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == [notebook]


def test_convert_takes_one_page_or_writes_a_file_for_each(notebook, tmp_path):
    assert main(["convert", notebook, "-o", "second.inkml", "--page", "2"]) == 0
    assert main(["convert", notebook, "-o", "page-{page}.inkml"]) == 0
    assert (tmp_path / "page-2.inkml").read_text() == (tmp_path / "second.inkml").read_text()
    assert next(read_pages("page-1.inkml")).strokes == []


def test_svg_has_a_layer_for_each_class_at_life_size_and_a_label_beats_a_guess():
    title = "</title><script>&\x00"
    strokes = [
        {"x": [0, 100], "y": [0, 50], "label": "shape", "predicted": "text"},
        {"x": [20], "y": [10], "predicted": "text"},
    ]
    page = page_from_json({"units_per_mm": 10, "meta": {"title": title}, "strokes": strokes})
    svg = ElementTree.fromstring(dump_pages([page], "a.svg"))
    assert (svg.get("width"), svg.get("height")) == ("18.00mm", "13.00mm")
    assert layers(svg) == {"shapes": ["M4 4L14 9"], "text": ["M6 5L6 5"]}
    assert svg.findtext(f"{SVG}title") == "</title><script>&\ufffd"


def test_convert_divides_ink_that_has_no_classes_before_it_writes_svg(tmp_path):
    page = draw("flowchart", default_rng(1))
    for stroke in page.strokes:
        stroke.label = None
    write_pages([page], tmp_path / "raw.json")
    assert main(["convert", str(tmp_path / "raw.json"), "-o", str(tmp_path / "layers.svg")]) == 0
    found = layers(ElementTree.parse(tmp_path / "layers.svg"))
    assert found.keys() == {"text", "shapes"}
    assert len(found["text"]) > len(found["shapes"]) > 0


def test_the_page_gets_every_page_with_its_notes_and_can_save_one():
    opened = finish(files.open_file(None, "notes.xopp", NOTEBOOK))
    assert opened["notes"] == ["Left out 1 image."]
    assert json.loads(files.save_file(None, opened["pages"][1:], "a.json")) == opened["pages"][1]


def test_the_page_refuses_a_file_of_more_pages_than_it_can_hold():
    with pytest.raises(InkError, match="at most 20,000 pages"):
        finish(files.open_file(None, "a.jsonl", b'{"strokes": []}\n' * 20_001))
