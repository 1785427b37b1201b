import json

import numpy as np
import pytest

from strokewise.cli import main
from strokewise.divide import divide
from strokewise.formats import read_pages, write_pages
from strokewise.study.sketches import SKETCHES, draw


@pytest.fixture
def ink(tmp_path):
    rng = np.random.default_rng(0)
    write_pages([draw(name, rng) for name in list(SKETCHES)[:12]], tmp_path / "ink.jsonl")
    return tmp_path / "ink.jsonl"


@pytest.mark.parametrize("live", [False, True])
def test_pages_come_out_in_order_with_the_answers_of_the_python_api(ink, tmp_path, live):
    assert main(["divide", str(ink), "-o", str(tmp_path / "out.jsonl.gz"), *["--live"] * live]) == 0
    for given, written in zip(read_pages(ink), read_pages(tmp_path / "out.jsonl.gz"), strict=True):
        expected = divide(given, live=live)
        assert [(s.label, s.predicted, s.p_text) for s in written.strokes] == [
            (s.label, s.predicted, s.p_text) for s in expected.strokes
        ]


def test_a_bad_page_is_named_in_one_line_and_the_old_output_stays(ink, tmp_path, capsys):
    with ink.open("a") as file:
        print(
            json.dumps({"format": "strokewise", "version": 1, "strokes": [{"x": [1, 2], "y": [1]}]}),
            file=file,
        )
    (tmp_path / "out.jsonl").write_text("kept")
    assert main(["divide", str(ink), "-o", str(tmp_path / "out.jsonl")]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert "ink.jsonl" in message
    assert "line 13" in message
    assert (tmp_path / "out.jsonl").read_text() == "kept"


def test_an_unknown_divider_is_answered_with_the_known_ones(ink, tmp_path, capsys):
    assert main(["divide", str(ink), "-o", str(tmp_path / "out.jsonl"), "--divider", "best"]) == 1
    assert "default, patel-v1" in capsys.readouterr().err
