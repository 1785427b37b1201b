"""The shipped reader, on ink in our own font, which it was never trained on."""

import json
import math
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from strokewise.cli import main
from strokewise.formats import read_pages, write_pages
from strokewise.ink import Floats, Page, Stroke
from strokewise.ink.geometry import length, resample
from strokewise.ink.models import MODEL_FOLDER, dump_model, shipped_model
from strokewise.read import Reader, Reading, load_reader
from strokewise.read.network import Network
from strokewise.read.trace import turn
from strokewise.study.reader.evaluate import TARGETS
from strokewise.study.reader.lessons import scribble
from strokewise.study.reader.scores import score
from strokewise.study.sketches import handwriting

PHRASE = "print the total"


def write(*lines: str) -> list[Floats]:
    rng = np.random.default_rng(0)
    return [
        path + np.array([0, 1.7 * row]) for row, line in enumerate(lines) for path in handwriting(line, rng)
    ]


def strokes_of(ink: list[Floats]) -> list[Stroke]:
    return [Stroke(index, points) for index, points in enumerate(ink)]


def read(ink: list[Floats]) -> Reading:
    return load_reader().read(strokes_of(ink))


@pytest.mark.parametrize(
    "text", ["Start", PHRASE, "SERVER", "2048", "i=i+1", "x<50?", "f(x)", "B7-k3", "Nkemdi"]
)
def test_words_codes_and_names_are_read_as_written(text: str) -> None:
    assert read(write(text)).text == text


@pytest.mark.parametrize("text", ["Start", PHRASE, "SERVER", "2048", "i=i+1", "x<50?", "f(x)", "Nkemdi"])
def test_clear_writing_is_sure(text: str) -> None:
    assert read(write(text)).sure


@pytest.mark.parametrize("size", [1e-3, 40, 1e5])
def test_size_and_place_change_nothing(size: float) -> None:
    reading = read([(points + 300) * size for points in write(PHRASE)])
    assert reading.text == PHRASE
    assert reading.confidence == pytest.approx(read(write(PHRASE)).confidence, abs=0.01)


@pytest.mark.parametrize("degrees", [-90, -45, -20, -8, 8, 20, 45, 90, 180])
@pytest.mark.parametrize("lines", [(PHRASE,), ("send the order", "and wait")])
def test_writing_is_read_at_any_slope(lines: tuple[str, ...], degrees: int) -> None:
    assert read(turn(write(*lines), math.radians(degrees))).text == " ".join(lines)


@pytest.mark.parametrize("samples_a_height", [5, 400])
def test_the_sampling_rate_does_not_matter(samples_a_height: int) -> None:
    ink = [resample(points, 2 + round(samples_a_height * length(points))) for points in write(PHRASE)]
    assert read(ink).text == PHRASE


def test_a_mouse_that_moves_in_whole_pixels_is_read() -> None:
    assert read([np.round(resample(points, 200) * 24) for points in write(PHRASE)]).text == PHRASE


@pytest.mark.parametrize("lines", [("little kitten",), ("limit it", "to thirty")])
def test_dots_and_crosses_may_be_added_last(lines: tuple[str, ...]) -> None:
    ink = write(*lines)
    late = sorted(ink, key=lambda points: bool(np.ptp(points[:, 1]) < 0.15))
    assert late[-2] is not ink[-2]
    assert read(late).text == " ".join(lines)


def test_lines_are_read_from_the_top_whichever_was_written_first() -> None:
    ink = write("open the", "second", "file")
    first_line = len(write("open the"))
    assert read(ink).text == read(ink[first_line:] + ink[:first_line]).text == "open the second file"
    assert read(ink).lines == ("open the", "second", "file")


def test_a_doubtful_character_has_the_other_reading_as_an_alternative() -> None:
    reading = read(write("O"))
    assert {"O", "0"} <= {reading.text, *reading.alternatives}
    assert reading.text not in reading.alternatives
    assert reading.confidence < 0.9


def test_scribble_is_not_taken_for_writing() -> None:
    rng = np.random.default_rng(1)
    assert sum(read([scribble(rng)]).sure for _ in range(20)) <= 1


def test_endless_shading_is_refused_without_being_read() -> None:
    shading = np.column_stack((np.arange(50_000) % 7, np.arange(50_000) % 2 * 100.0))
    assert read([shading]) == Reading("", 0.0, (), False)


def test_no_ink_reads_as_nothing() -> None:
    assert read([]) == Reading("", 0.0, (), False)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(40))
def test_dots_flat_lines_and_repeated_points_give_a_reading(seed: int) -> None:
    rng = np.random.default_rng(seed)
    stretch = rng.choice([0, 1e-300, 1e-6, 1, 1e9], 2)
    ink = [rng.integers(0, 3, (rng.integers(1, 4), 2)) * stretch for _ in range(rng.integers(1, 7))]
    assert 0 <= read(ink).confidence <= 1


def test_only_changed_ink_is_read_again(monkeypatch: pytest.MonkeyPatch) -> None:
    reader, runs, run = Reader(shipped_model("reader")), [], Network.__call__
    monkeypatch.setattr(Network, "__call__", lambda *inputs: runs.append(1) or run(*inputs))
    first = reader.read(strokes_of(write("Start")))
    runs.clear()
    assert reader.read(strokes_of(write("Start"))) == first
    assert not runs
    assert reader.read(strokes_of(write("Started"))).text == "Started"
    assert runs


def test_the_model_file_is_at_most_two_megabytes() -> None:
    assert (MODEL_FOLDER / "reader.json").stat().st_size <= 2_000_000


@pytest.mark.parametrize(("name", "step"), [("text/lines", 12), ("text/words", 5), ("mixed/notes", 30)])
def test_real_writing_meets_its_required_error_rate(shared: Path, name: str, step: int) -> None:
    pages = islice(read_pages(shared / f"corpus/{name}.dev.jsonl.gz"), 0, None, step)
    scores = score(load_reader(), pages)
    assert scores.cer() < TARGETS[Path(name).name][0]
    assert scores.sure_share() > 0.8
    assert all(scores.sure) or scores.cer(only_sure=True) < scores.cer()


def test_other_scripts_are_rarely_taken_for_latin(shared: Path) -> None:
    pages = list(read_pages(shared / "corpus/text/scripts.dev.jsonl.gz"))[::4]
    japanese = [page for page in pages if page.meta["diagram"] == "japanese"]
    assert score(load_reader(), japanese).sure_share() < 0.05
    # Many lone Greek letters, Korean vowels and katakana have the very form of B, H, T or =.
    assert score(load_reader(), pages).sure_share() < 0.15


def test_a_lone_mark_is_never_replaced_by_a_full_stop() -> None:
    rng = np.random.default_rng(0)
    readings = [read([rng.normal(size=(3, 2))]) for _ in range(40)]
    stops = [reading for reading in readings if reading.text in (".", ",")]
    assert stops
    assert not any(reading.sure for reading in stops)


@pytest.fixture
def three_pages(tmp_path: Path) -> str:
    path = tmp_path / "ink.jsonl"
    write_pages([Page(strokes_of(ink)) for ink in (write("Start"), [], write("open the", "file"))], path)
    return str(path)


def test_the_command_prints_one_line_a_page(three_pages: str, capsys: pytest.CaptureFixture[str]) -> None:
    assert main(["read", three_pages]) == 0
    assert capsys.readouterr().out == "Start\n\nopen the file\n"
    assert main(["read", three_pages, "--json", "--no-language"]) == 0
    readings = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [reading["sure"] for reading in readings] == [True, False, True]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"method": "cart"}, "not a reader"), ({"weights": {}}, "damaged"), ({"alphabet": "ab"}, "damaged")],
)
def test_a_wrong_model_file_gets_one_line(
    three_pages: str,
    tmp_path: Path,
    capsys: pytest.CaptureFixture[str],
    change: dict[str, object],
    cause: str,
) -> None:
    model = tmp_path / "model.json"
    model.write_bytes(dump_model(shipped_model("reader") | change))
    assert main(["read", three_pages, "--reader", str(model)]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert f"{model}: {cause}" in error


def test_a_stacked_fraction_is_read_as_it_would_be_typed() -> None:
    above = [points + np.array([2.2, -0.8]) for points in write("a+b+d")]
    below = [points + np.array([3.8, 0.8]) for points in write("2")]
    bar = np.array([[2.1, 0.5], [6.4, 0.5]])
    assert read([*write("y="), *above, bar, *below]).text == "y=(a+b+d)/2"


def test_an_underlined_heading_is_not_a_fraction() -> None:
    assert "/" not in read([*write("Plan", "shop"), np.array([[0, 1.3], [3.2, 1.3]])]).text
