from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from pytest import approx

from strokewise.cli import main
from strokewise.divide.thesis.published import VERSION_1
from strokewise.divide.thesis.tree_file import nodes_to_json
from strokewise.formats import write_pages
from strokewise.study.evaluation.mistakes import draw_mistakes
from strokewise.study.evaluation.runs import Outcome, Run, held_out_parts
from strokewise.study.evaluation.spread import intervals
from strokewise.study.provenance import writer_of
from tests.unit.thesis.figures import RECTANGLE, page_of, study

LOOPS = [(1000 * np.cos(angle), -1000 * np.sin(angle)) for angle in np.arange(0, 13, 0.5)]
"""Wide and much turned, which patel-v1 calls text. It calls `RECTANGLE` shape."""


def labelled_page(*figures_and_labels, **meta):
    page = page_of(*(figure for figure, _ in figures_and_labels))
    for stroke, (_, label) in zip(page.strokes, figures_and_labels, strict=True):
        stroke.label = label
    return replace(page, meta=meta)


@pytest.fixture
def evaluate(tmp_path, capsys):
    """Runs the command on some pages, and gives the table's rows and everything that it printed."""

    def run(pages, *options, status=0):
        write_pages(pages, tmp_path / "set.jsonl")
        capsys.readouterr()
        assert main(["evaluate", str(tmp_path / "set.jsonl"), *map(str, options)]) == status
        printed = "".join(capsys.readouterr())
        lines = [
            [cell.strip() for cell in line.split("|")]
            for line in printed.splitlines()
            if line.startswith("|")
        ]
        return [dict(zip(lines[0], cells, strict=True)) for cells in lines[2:]], printed

    return run


def test_errors_are_counted_over_labelled_strokes_alone(evaluate):
    right, wrong = [(RECTANGLE, "shape")] * 3 + [(LOOPS, "text")], [(RECTANGLE, "text"), (LOOPS, "shape")]
    page = labelled_page((LOOPS, None), *right, *wrong)
    (row,), _ = evaluate([page], "--divider", "patel-v1", "--live")
    columns = ("strokes", "text", "shape", "total", "balanced", "pen-up", "first five")
    assert [row[name] for name in columns] == ["6", "50.00%", "25.00%", "33.33%", "37.50%", "33.33%", "0.00%"]


def test_a_set_of_one_class_has_no_error_for_the_other(evaluate, tmp_path):
    (row,), _ = evaluate([labelled_page((LOOPS, "text"))], "--divider", "patel-v1", "-o", tmp_path / "r.html")
    assert [row[name] for name in ("text", "shape", "total", "balanced")] == ["0.00%", "-", "0.00%", "-"]
    assert "nan" not in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_divider_that_refuses_the_ink_is_named_and_the_others_are_still_measured(evaluate):
    untimed = [labelled_page((RECTANGLE, "shape"))]
    rows, printed = evaluate(untimed, "--divider", "patel-v2", "--divider", "inkkit", "--grouping", "all")
    assert [(row["divider"], row["grouping"]) for row in rows] == [
        ("inkkit", each) for each in ("single", "intersecting", "close")
    ]
    assert "patel-v2 could not be measured: stroke 0 has no times" in printed
    assert "no times" in evaluate(untimed, "--divider", "patel-v2", status=1)[1]


def test_ink_without_labels_is_refused(evaluate):
    assert (
        'set.jsonl: no stroke has a "label"'
        in evaluate([page_of(RECTANGLE)], "--divider", "inkkit", status=1)[1]
    )


def test_a_model_met_with_its_own_ink_or_writers_is_flagged(evaluate, tmp_path):
    pages, others, model = study(3), study(2, seed=1), tmp_path / "model.json"
    write_pages(pages, tmp_path / "train.jsonl")
    assert main(["train", str(tmp_path / "train.jsonl"), "--method", "rubine", "-o", str(model)]) == 0
    assert (
        "was trained on 7 of the pages and 2 of the writers of set.jsonl"
        in evaluate(pages[:7], "--divider", model)[1]
    )
    assert "Warning" not in evaluate(others, "--divider", model)[1]
    others[0].meta["writer"] = pages[0].meta["writer"]
    assert "was trained on 1 of the writers" in evaluate(others, "--divider", model)[1]


def test_cross_validation_divides_each_page_once_with_a_model_that_never_saw_its_writer():
    pages, trained_on = study(4), []

    def train(some):
        trained_on.append(set(map(writer_of, some)))
        return {"method": "cart", "missing": "surrogates", "nodes": nodes_to_json(VERSION_1)}

    held_out = [part for _, part in held_out_parts(pages, train, folds=3, seed=0)]
    assert sorted(id(page) for part in held_out for page in part) == sorted(map(id, pages))
    for writers, part in zip(trained_on, held_out, strict=True):
        assert writers == set(map(writer_of, pages)) - set(map(writer_of, part))


def test_methods_are_cross_validated_with_their_options_and_write_no_files(evaluate, tmp_path):
    methods = ["cart --missing substitutes", "rubine"]
    rows, printed = evaluate(study(4), "--folds", 2, *(f"--cross-validate={method}" for method in methods))
    assert [row["divider"] for row in rows] == [f"{method} (CV)" for method in methods]
    assert all(float(row["total"].rstrip("%")) < 20 for row in rows)
    assert "cross-validated in 2 folds by writer" in printed
    assert "Warning" not in printed
    assert [path.name for path in tmp_path.iterdir()] == ["set.jsonl"]


def test_intervals_resample_writers_and_not_their_strokes_or_pages():
    def run_of(writers):
        pages = [labelled_page(*[(LOOPS, "text")] * 5, writer=writer) for writer in writers]
        return Run("", "", "", [Outcome(page, np.full(5, n < 50), None) for n, page in enumerate(pages)])

    assert intervals(run_of(["a"] * 50 + ["b"] * 50))["total"] == (0, 1)
    assert intervals(run_of(range(1, 101))) == {
        "text": approx((0.4, 0.6), abs=0.015),
        "total": approx((0.4, 0.6), abs=0.015),
    }
    assert intervals(run_of(["a"])) == {}


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)


def test_a_drawn_page_highlights_just_the_wrong_strokes():
    page = labelled_page((RECTANGLE, "text"), (RECTANGLE, "shape"), (LOOPS, "text"), ([(5, 5)], None))
    paths = Elements(draw_mistakes(Outcome(page, np.array([False, False, True, True]), None))).tags[1:]
    strokes_in = {path["class"]: path["d"].count("M") for _, path in paths}
    assert strokes_in == {"mistake": 1, "shape": 2, "text": 1, "unlabelled": 1}


def test_the_report_has_every_chart_needs_no_other_file_and_keeps_names_as_text(evaluate, tmp_path):
    pages, name = study(3), '"><img src=x onerror=alert(1)></svg>&amp;'
    for page in pages[:5]:
        page.meta |= {"id": name, "diagram": name, "writer": name}
    evaluate(
        pages, "--divider", "patel-v1", "--divider", "inkkit", "--grouping", "all", "-o", tmp_path / "r.html"
    )
    report = Elements((tmp_path / "r.html").read_text(encoding="utf-8"))

    headings = {"By divider", "By diagram type", "By grouping", "By writer", "Worst pages"}
    assert {*headings, "button", "intersecting", name} <= set(report.words)
    drawings = [attributes["class"] for tag, attributes in report.tags if tag == "svg"]
    assert drawings.count("chart") == 1 + 6 + 1 + 1
    assert "ink" in drawings
    assert not {"script", "img", "link"} & {tag for tag, _ in report.tags}
    assert not {"src", "href", "onerror"} & {key for _, attributes in report.tags for key in attributes}


def test_a_report_cannot_be_written_over_ink(evaluate, tmp_path, capsys):
    with pytest.raises(SystemExit):
        evaluate(study(1), "-o", tmp_path / "set.jsonl")
    assert "must end in .html" in capsys.readouterr().err
