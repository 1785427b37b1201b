import csv
from pathlib import Path

import pytest

from strokewise.cli import main
from strokewise.features.thesis import FEATURES
from strokewise.formats import write_pages
from tests.unit.thesis.figures import RECTANGLE, page_of, study


def rows_of(pages, folder, *options):
    write_pages(pages, folder / "ink.jsonl")
    assert main(["features", str(folder / "ink.jsonl"), "-o", str(folder / "out.csv"), *options]) == 0
    with (folder / "out.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_each_stroke_has_a_row_with_the_columns_of_table_19_and_all_46_features(tmp_path):
    page = page_of(RECTANGLE, [(0, 5000), (30, 5040)])
    page.strokes[0].id, page.strokes[0].label = 7, "shape"
    page.meta, page.symbols = {"writer": "Zoë", "diagram": "button"}, [{"kind": "rectangle", "strokes": [7]}]
    box, line, dot = rows_of([page, page_of(), page_of([(1, 1)])], tmp_path)

    assert list(box)[8:] == [feature.name for feature in FEATURES]
    assert list(box.values())[:8] == ["ink.jsonl#1", "button", "Zoë", "7", "shape", "rectangle", "", "1"]
    assert list(line.values())[3:8] == ["1", "", "", "7", ""]
    assert (box["total_angle"], line["length"], line["distance_from_last"]) == ("-4.71238898", "50", "5000")
    assert (dot["page"], dot["distance_from_last"], dot["duration"], dot["reader_text"]) == (
        "ink.jsonl#3",
        "",
        "",
        "",
    )


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "\uff1d1", '=A1,"\n=2']
)
def test_a_name_that_looks_like_a_formula_stays_text(name, tmp_path):
    page = page_of(RECTANGLE)
    page.meta = {"id": name, "writer": name, "diagram": name}
    (row,) = rows_of([page], tmp_path)
    assert row["page"] == row["person"] == row["diagram"] == f"'{name}"


def test_the_reader_fills_in_features_45_and_46_on_request(tmp_path):
    rows = rows_of(study(1)[2:3], tmp_path, "--reader")
    assert all(0 <= float(row["reader_confidence"]) <= 1 for row in rows)
    assert any(row["reader_text"] for row in rows)


def test_a_broken_page_leaves_no_csv_and_the_ink_is_never_written_over(tmp_path, capsys):
    ink = tmp_path / "ink.jsonl"
    write_pages(study(1), ink)
    ink.write_text(text := ink.read_text() + "{broken\n")
    assert main(["features", str(ink), "-o", str(tmp_path / "out.csv")]) == 1
    assert "line 6" in capsys.readouterr().err
    assert main(["features", str(ink), "-o", str(ink)]) == 1
    assert "would replace the ink" in capsys.readouterr().err
    assert (list(tmp_path.iterdir()), ink.read_text()) == ([ink], text)


def test_the_table_in_the_docs_is_current(capsys):
    assert main(["features", "--list"]) == 0
    docs = (Path(__file__).parents[3] / "docs/features.md").read_text(encoding="utf-8")
    assert capsys.readouterr().out in docs, "paste in the output of `strokewise features --list`"
