import gzip
import json
import math
from collections import Counter

import numpy as np
import pytest

from strokewise.formats import dump_pages, page_to_json, parse_pages, read_pages
from strokewise.ink import InkError

NOTEBOOK = b"""<xournal><page><background type="pdf"/><layer><text>Hi</text><image/><image/></layer></page>
<page><layer><stroke tool="pen" width="2 1 0.5">0 0 72 0 72 36</stroke></layer>
<layer><stroke tool="highlighter" width="8">0 0 1 1</stroke><stroke width="2">1 1 2 2</stroke></layer></page>
</xournal>"""
FREEHAND = {"type": "freedraw", "x": 100, "y": 50, "points": [[0, 0], [20, 0]], "pressures": [0.2, 0.4]}


def scene(*elements, notes=None):
    [page] = parse_pages(
        json.dumps({"type": "excalidraw", "elements": elements}).encode(), "a.excalidraw", notes
    )
    return page


@pytest.mark.parametrize("data", [NOTEBOOK, gzip.compress(NOTEBOOK)], ids=["plain", "gzip"])
def test_a_notebook_gives_every_page_with_size_and_pressure_and_says_what_is_not_ink(data):
    notes = []
    blank, page = parse_pages(data, "a.xopp", notes)
    pressed, even = page.strokes
    assert blank.strokes == []
    assert pressed.points[2] / page.units_per_mm == pytest.approx([25.4, 12.7])
    assert (pressed.pressure.tolist(), even.pressure) == ([0.5, 0.25, 0.25], None)
    assert notes == ["Left out 1 PDF background, 1 text box, 2 images, 1 highlighter stroke."]


@pytest.mark.parametrize(("bad", "cause"), [(b"72", "5 coordinates"), (b"72 x", '"x" is not a number')])
def test_a_bad_notebook_stroke_is_refused_with_its_page_and_line(bad, cause):
    with pytest.raises(InkError, match=f"a.xopp: page 2: <stroke> on line 2: {cause}"):
        list(parse_pages(NOTEBOOK.replace(b"72 36", bad), "a.xopp"))


def test_a_freehand_stroke_is_placed_and_turned_clockwise_about_its_centre():
    plain, turned = scene(FREEHAND, {**FREEHAND, "angle": math.pi / 2}).strokes
    assert (plain.points.tolist(), plain.pressure.tolist()) == ([[100, 50], [120, 50]], [0.2, 0.4])
    assert turned.points.tolist() == [[110, 40], [110, 60]]


def test_a_scene_gives_no_deleted_strokes_and_no_simulated_pressure():
    notes = []
    page = scene(
        {**FREEHAND, "isDeleted": True},
        {**FREEHAND, "simulatePressure": True},
        {"type": "image"},
        notes=notes,
    )
    assert [stroke.pressure for stroke in page.strokes] == [None]
    assert notes == ["Left out 1 image."]


def test_a_bad_scene_element_is_refused_with_its_position():
    with pytest.raises(InkError, match="element 1: each of points"):
        scene(FREEHAND, {**FREEHAND, "points": [1, 2]})


@pytest.mark.parametrize(
    ("name", "strokes", "size_mm"),
    [
        ("office.inkml", 13, (86, 35)),
        ("word.inkml", 1, (49, 39)),
        ("onenote-web.inkml", 6, (135, 145)),
        ("journal.inkml", 116, (207, 229)),
        ("flowchart.inkml", 106, (256, 529)),
        ("maths.xopp", 1225, (308, 101)),
        ("maths.excalidraw", 708, (1584, 1998)),
    ],
)
def test_a_sample_opens_with_its_strokes_and_size_and_survives_inkml(shared, name, strokes, size_mm):
    pages = list(read_pages(shared / "samples" / name))
    fullest = max(pages, key=lambda page: len(page.strokes))
    extent = np.ptp(np.concatenate([stroke.points for stroke in fullest.strokes]), axis=0)
    assert sum(len(page.strokes) for page in pages) == strokes
    assert extent / fullest.units_per_mm == pytest.approx(size_mm, abs=1)
    [again] = parse_pages(dump_pages([fullest], "a.inkml"), "a.inkml")
    assert page_to_json(again) == page_to_json(fullest)


def test_the_sample_flowchart_has_its_labels_words_and_arrow_ends(shared):
    [page] = read_pages(shared / "samples" / "flowchart.inkml")
    start = next(symbol for symbol in page.symbols if symbol.get("text") == "Start")
    end = next(symbol for symbol in page.symbols if symbol.get("text") == "End")
    assert all(stroke.label for stroke in page.strokes)
    assert Counter(symbol["kind"] for symbol in page.symbols if {"from", "to"} <= symbol.keys()) == {
        "arrow": 8
    }
    assert page.strokes[start["owner"]].points[0, 1] < page.strokes[end["owner"]].points[0, 1]


def test_every_dev_set_of_the_corpus_reads(shared):
    files = sorted(shared.glob("corpus/*/*.dev.jsonl.gz"))
    assert sum(1 for file in files for _ in read_pages(file)) == 7_590
