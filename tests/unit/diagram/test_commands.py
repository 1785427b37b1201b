import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from strokewise.cli import main
from strokewise.diagram.model import read_model
from strokewise.formats import read_pages, write_pages
from strokewise.ink import Page
from strokewise.ink.models import dump_model
from strokewise.study.diagram.scores import ENDS, FOUND, LABELS, WHOLE, score_diagram
from strokewise.study.sketches import draw


def run(*arguments: object) -> int:
    return main([str(argument) for argument in arguments])


def sketches(path: Path, *names: str) -> Path:
    write_pages([draw(name, np.random.default_rng(seed)) for seed, name in enumerate(names)], path)
    return path


def table(printed: str) -> dict[tuple[str, str], float]:
    rows = [
        [cell.strip() for cell in line.split("|")[1:]]
        for line in printed.splitlines()
        if line.startswith("|")
    ]
    return {(row[0], row[1]): float(row[3].rstrip("%")) for row in rows[2:]}


def test_recognise_divides_raw_ink_and_adds_the_symbols_with_their_text(tmp_path: Path) -> None:
    assert (
        run(
            "recognise",
            sketches(tmp_path / "in.json", "flowchart"),
            "-o",
            tmp_path / "out.json",
            "--domain",
            "flowchart",
        )
        == 0
    )
    (page,) = read_pages(tmp_path / "out.json")
    assert all(stroke.predicted for stroke in page.strokes)
    assert dict(score_diagram(page))[WHOLE]
    assert "Start" in [symbol.get("text") for symbol in page.recognised]


def test_a_blank_page_is_recognised_as_nothing(tmp_path: Path) -> None:
    write_pages([Page()], tmp_path / "in.json")
    assert run("recognise", tmp_path / "in.json", "-o", tmp_path / "out.json") == 0
    assert json.loads((tmp_path / "out.json").read_text())["recognised"] == []


@pytest.mark.parametrize("damage", [{"method": "cart"}, {"weights": {}}, {"weights": 3}])
def test_a_wrong_model_gets_one_line_and_no_output(
    damage: dict, tmp_path: Path, capsys: pytest.CaptureFixture
) -> None:
    (tmp_path / "model.json").write_bytes(dump_model(read_model() | damage))
    ink = sketches(tmp_path / "in.json", "circle")
    assert run("recognise", ink, "-o", tmp_path / "out.json", "--model", tmp_path / "model.json") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "model.json" in line
    assert not (tmp_path / "out.json").exists()


def test_training_is_seeded_and_its_model_recognises_and_is_known_to_have_seen_its_ink(
    tmp_path: Path, capsys: pytest.CaptureFixture
) -> None:
    pytest.importorskip("torch")
    ink = sketches(tmp_path / "ink.jsonl", "flowchart", "circle", "hexagon", "text")
    for name in ("a.json", "b.json"):
        assert (
            run("train", ink, "--method", "symbols", "--lessons", 40, "--passes", 2, "-o", tmp_path / name)
            == 0
        )
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()
    assert run("evaluate", ink, "--task", "recognise", "--model", tmp_path / "a.json") == 0
    assert "was trained on ink" in capsys.readouterr().out


def test_evaluate_refuses_ink_without_symbols(tmp_path: Path, capsys: pytest.CaptureFixture) -> None:
    write_pages([replace(draw("circle", np.random.default_rng(0)), symbols=[])], tmp_path / "in.json")
    assert run("evaluate", tmp_path / "in.json", "--task", "recognise") == 1
    assert "nothing to measure" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("index", "change", "failed"),
    [
        (0, {"strokes": [1, 0]}, set()),
        (0, {"role": "data"}, {FOUND, WHOLE}),
        (2, {"from": 2, "to": 0}, {ENDS, WHOLE}),
        (2, {"kind": "line"}, {FOUND, ENDS, WHOLE}),
        (3, {"owner": 3}, {LABELS}),
        (3, {"kind": "other"}, {LABELS, WHOLE}),
    ],
)
def test_each_measure_notices_its_own_mistakes(index: int, change: dict, failed: set[str]) -> None:
    truth = [
        {"kind": "rectangle", "role": "process", "strokes": [0, 1]},
        {"kind": "ellipse", "strokes": [2]},
        {"kind": "arrow", "strokes": [3], "from": 1, "to": 2},
        {"kind": "text", "strokes": [4], "owner": 0},
    ]
    answer = [symbol | change if at == index else symbol for at, symbol in enumerate(truth)]
    assert {
        name for name, right in score_diagram(Page(symbols=truth, recognised=answer)) if not right
    } == failed


def test_real_flowcharts_and_shapes_meet_the_bar(
    shared: Path, tmp_path: Path, capsys: pytest.CaptureFixture
) -> None:
    shapes = list(read_pages(shared / "corpus/shape/shapes.dev.jsonl.gz"))[::6]
    write_pages(shapes, tmp_path / "shapes.jsonl")
    assert (
        run(
            "evaluate",
            shared / "corpus/mixed/flowcharts.dev.jsonl.gz",
            tmp_path / "shapes.jsonl",
            "--task",
            "recognise",
        )
        == 0
    )
    figures = table(capsys.readouterr().out)
    for measure, least in ((FOUND, 92), (ENDS, 88), (LABELS, 88), (WHOLE, 65)):
        assert figures["flowcharts.dev", measure] >= least
    assert figures["shapes", "right kind"] >= 98
