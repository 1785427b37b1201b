import gzip
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from strokewise.formats import (
    atomic_output,
    dump_pages,
    encode_page,
    limits,
    page_from_json,
    page_to_json,
    parse_pages,
    read_pages,
    read_unparsed,
    write_encoded,
    write_pages,
)
from strokewise.ink import InkError

DOT = {"x": [1], "y": [2]}
PAGE = {
    "format": "strokewise",
    "version": 1,
    "units_per_mm": 100,
    "meta": {"title": "日本語 \u2028 <b>", "nested": [{"a": None}]},
    "strokes": [
        {
            "id": 7,
            "x": [10, 12.5],
            "y": [5, -9],
            "t": [0, 8],
            "pressure": [0, 0.5],
            "colour": "red",
            "zoom": 1,
        },
        {"id": 3, "x": [1e-07], "y": [2], "tilt_x": [30], "zoom": 2.5, "label": "text", "p_text": 1},
    ],
    "symbols": [{"strokes": [7], "to": None, "from": 3, "mine": True}],
    "recognised": [],
    "later": {"key": 1},
}


def refusal(data: bytes, name: str = "ink.json") -> str:
    with pytest.raises(InkError) as caught:
        list(parse_pages(data, name))
    message = str(caught.value)
    assert message.startswith(f"{name}: ")
    assert "\n" not in message
    return message


@pytest.mark.parametrize("name", ["ink.json", "ink.jsonl", "ink.jsonl.gz", "ink.inkml", "INK.XML"])
def test_a_page_comes_back_with_every_key_and_whole_numbers_stay_whole(name, tmp_path):
    write_pages([page_from_json(PAGE)], tmp_path / name)
    [page] = read_pages(tmp_path / name)
    assert json.dumps(page_to_json(page), sort_keys=True) == json.dumps(PAGE, sort_keys=True)


def test_a_stroke_needs_only_x_and_y_and_its_id_is_its_position():
    page = page_from_json({"strokes": [DOT, {**DOT, "t": None, "label": None}]})
    assert [(stroke.id, stroke.t, stroke.label) for stroke in page.strokes] == [
        (0, None, None),
        (1, None, None),
    ]
    assert page.units_per_mm == 96 / 25.4


def test_half_a_surrogate_pair_survives_writing():
    page = page_from_json({"strokes": [], "meta": {"title": "\ud83d"}})
    assert json.loads(encode_page(page))["meta"] == page.meta


@pytest.mark.parametrize(
    ("stroke", "cause"),
    [
        ({"x": [1, float("nan"), 3], "y": [1, 2, 3]}, "x[1] must be a number from -1e+09 to 1e+09, not NaN"),
        ({"x": [1], "y": [float("inf")]}, "y[0] must be a number"),
        ({"x": [1, 10**400], "y": [1, 2]}, "x[1] must be a number"),
        ({"x": [1e30], "y": [1]}, "x[0] must be a number"),
        ({"x": ["1"], "y": [1]}, 'not "1"'),
        ({"x": [True], "y": [1]}, "not true"),
        ({"x": [[1]], "y": [1]}, "not a list"),
        ({"x": 1, "y": [1]}, "x must be a list"),
        ({"x": [1, 2], "y": [1]}, "x has 2 values and y has 1"),
        ({**DOT, "t": []}, "x has 1 values and t has 0"),
        ({**DOT, "tilt_x": [1, 2]}, "tilt_x has 2"),
        ({**DOT, "pressure": [512]}, "pressure[0] must be a number from 0 to 1"),
        ({"x": [], "y": []}, "0 points"),
        ({"x": [1]}, "y is missing"),
        ({**DOT, "id": 0}, "duplicate id 0: stroke 0 has it too"),
        ({**DOT, "id": 1.5}, "id must be a whole number"),
        ({**DOT, "label": "Te\nxt"}, 'label must be one of "text", "shape", not "Te\\nxt"'),
        ({**DOT, "p_text": 2}, "p_text must be a number from 0 to 1"),
        ({**DOT, "zoom": 0}, "zoom must be a number"),
        ({**DOT, "mine": [float("nan")]}, '"mine" holds NaN'),
        ([1, 2], "a stroke must be an object"),
    ],
)
def test_a_bad_stroke_is_refused_with_its_line_its_position_and_the_cause(stroke, cause):
    lines = f'{{"strokes": []}}\n\n{json.dumps({"strokes": [DOT, stroke]})}\n'
    message = refusal(lines.encode(), "ink.jsonl")
    assert message.startswith("ink.jsonl: line 3: stroke 1: ")
    assert cause in message


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"version": 2}, "format version 2 is newer"),
        ({"version": "1"}, "version must be a whole number"),
        ({"format": "other"}, "not Strokewise ink"),
        ({"units_per_mm": 0}, "units_per_mm must be a number"),
        ({"meta": "mine"}, "meta must be an object"),
        ({"strokes": {}}, "strokes must be a list"),
        ({"symbols": [{"strokes": [5]}]}, 'symbols[0]: "strokes" names stroke 5'),
        ({"symbols": [{"strokes": []}]}, "needs at least one stroke"),
        ({"symbols": [{"kind": "text"}]}, "strokes must be a list"),
        ({"symbols": [{"strokes": [0], "to": 9}]}, '"to" names stroke 9'),
        ({"symbols": [{"strokes": [0], "text": 5}]}, "text must be text"),
        ({"recognised": [{"strokes": [0], "kind": "star"}]}, "recognised[0]: kind must be one of"),
    ],
)
def test_a_bad_page_is_refused_with_the_cause(keys, cause):
    assert cause in refusal(json.dumps({"strokes": [DOT], **keys}).encode())


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b'{"strokes": [\n{"x": [1,, 2]}]}', "a.json", "broken JSON at line 2, column 10"),
        (b'{"strokes": []}\n{"strokes": [', "a.jsonl", "line 2: broken JSON at column 14"),
        (b'{"strokes": []}\n{"strokes": []}', "a.json", "one a line in a .jsonl file"),
        (b"[" * 200_000, "a.json", "nested more than"),
        (b"", "a.json", "empty"),
        (b"\n\n", "a.jsonl", "empty"),
        (b"\x89PNG\r\n", "a.json", "not JSON text"),
        (b"\x89PNG\r\n", "a.jsonl", "not valid utf-8"),
        (gzip.compress(b'{"strokes": []}')[:-6], "a.jsonl.gz", "cut short"),
        (b"{}", "a.pdf", "must end in .json"),
    ],
    ids=range(10),
)
def test_a_file_that_is_not_ink_is_refused_with_the_cause(data, name, cause):
    assert cause in refusal(data, name)


def test_a_page_at_the_limit_opens_and_one_past_it_does_not():
    assert len(page_from_json({"strokes": [DOT] * limits.MAX_STROKES}).strokes) == 20_000
    assert "at most 20,000" in refusal(json.dumps({"strokes": [DOT] * 20_001}).encode())
    long = [0] * (limits.MAX_STROKE_POINTS + 1)
    assert "from 1 to 100,000" in refusal(json.dumps({"strokes": [{"x": long, "y": long}]}).encode())


@pytest.mark.parametrize(
    ("filler", "name", "cause"),
    [(b" ", "a.jsonl.gz", "128 MB"), (b"\n", "a.jsonl.gz", "blank lines"), (b" ", "a.xopp", "128 MB")],
)
def test_a_gzip_bomb_of_ten_gigabytes_is_refused(filler, name, cause):
    assert cause in refusal(gzip.compress(filler * 10**6) * 10_000, name)


@pytest.mark.parametrize(
    ("start", "filler", "end", "name"),
    [
        (b"[", b"[],", b"0]", "a.json"),
        (b"<xournal><page><layer><stroke>", b"0 ", b"</stroke></layer></page></xournal>", "a.xopp"),
    ],
    ids=["json", "xopp"],
)
def test_a_flood_of_tiny_values_is_refused_before_it_is_parsed(start, filler, end, name):
    assert " points" in refusal(start + filler * 10**7 + end, name)


@pytest.mark.parametrize("extension", ["json", "jsonl", "inkml"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_resaved_on_windows_reads_as_the_clean_one(extension, encoding):
    text = dump_pages([page_from_json(PAGE)], f"a.{extension}").decode()
    resaved = f"\n{text}\n \n".replace("\n", "\r\n").encode(encoding)
    assert [page_to_json(page) for page in parse_pages(resaved, f"A.{extension.upper()}")] == [PAGE]


def test_pages_arrive_before_the_rest_of_the_file_is_parsed():
    pages = parse_pages(encode_page(page_from_json(PAGE)) + b"broken", "a.jsonl")
    assert next(pages).units_per_mm == 100
    with pytest.raises(InkError, match="line 2"):
        next(pages)


@pytest.mark.parametrize(("source", "target"), [("a.jsonl.gz", "b.inkml"), ("a.inkml", "b.jsonl")])
def test_unparsed_pages_can_go_through_another_process(source, target, tmp_path):
    write_pages([page_from_json(PAGE)], tmp_path / source)
    items = pickle.loads(pickle.dumps(list(read_unparsed(tmp_path / source))))
    write_encoded((encode_page(item.parse()) for item in items), tmp_path / target)
    assert [page_to_json(page) for page in read_pages(tmp_path / target)] == [PAGE]


def test_an_error_half_way_leaves_the_old_output_and_nothing_else(tmp_path):
    (tmp_path / "out.jsonl").write_text("old")
    with pytest.raises(InkError):
        write_pages(parse_pages(b'{"strokes": []}\nbroken', "in.jsonl"), tmp_path / "out.jsonl")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.jsonl": "old"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and modes")
def test_replacing_a_file_keeps_its_mode_and_the_link_to_it(tmp_path):
    private, link = tmp_path / "private", tmp_path / "link"
    private.touch(0o600)
    link.symlink_to(private)
    with atomic_output(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), private.read_text(), private.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_missing_folder_is_reported_under_the_name_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write_pages([], tmp_path / "missing" / "out.jsonl")
    assert Path(caught.value.filename).name == "out.jsonl"


def test_importing_the_package_loads_neither_xml_nor_gzip():
    code = "import sys, strokewise.formats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "strokewise.formats.native" in loaded
    assert not {"gzip", "xml", "pyexpat"} & set(loaded)
