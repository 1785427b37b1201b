from pathlib import Path

import numpy as np
import pytest
import torch

from strokewise.cli import main
from strokewise.formats import write_pages
from strokewise.ink import Page, Stroke
from strokewise.ink.models import parse_model, shipped_model
from strokewise.read.frames import even_path, network_inputs
from strokewise.read.network import Network
from strokewise.read.trace import trace
from strokewise.study.reader.compose import Composer
from strokewise.study.reader.fit import Trainer
from strokewise.study.reader.network import TorchNetwork
from strokewise.study.sketches import handwriting


@pytest.mark.parametrize("text", ["i", "Total=x+1 again"])
def test_numpy_matches_pytorch_on_the_shipped_weights(text: str) -> None:
    model = shipped_model("reader")
    twin = TorchNetwork(1 + len(model["alphabet"])).eval()
    twin.load_state_dict(
        {name: torch.tensor(part["values"] * part["scale"]) for name, part in model["weights"].items()}
    )
    motion, pictures = network_inputs(even_path(trace(handwriting(text, np.random.default_rng(0))))[None])
    expected = twin(torch.from_numpy(motion), torch.from_numpy(pictures))[0].detach().numpy()
    np.testing.assert_allclose(Network(model["weights"])(motion[0], pictures[0]), expected, atol=1e-3)


def test_composed_labels_hold_operators_that_the_corpus_lacks() -> None:
    rng = np.random.default_rng(0)
    composer = Composer([(handwriting(text, rng), text) for text in ("a", "b", "1", "no")], rng)
    labels = [composer.label() for _ in range(300)]
    assert set("=+-*/<>()[]") <= {character for _, text in labels for character in text}
    assert all(np.isfinite(stroke).all() for ink, _ in labels for stroke in ink)


def writing(path: Path, texts: list[str], diagram: str = "word") -> str:
    pages = []
    for text in texts:
        strokes = [Stroke(*each) for each in enumerate(handwriting(text, np.random.default_rng(0)))]
        symbol = {"kind": "text", "strokes": [stroke.id for stroke in strokes], "text": text}
        pages.append(Page(strokes, meta={"diagram": diagram}, symbols=[symbol]))
    write_pages(pages, path)
    return str(path)


def train(output: Path, *arguments: str) -> int:
    return main(["train", "--method", "reader", "-o", str(output), *arguments])


def test_an_interrupted_run_resumes_to_the_same_model(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    ink = writing(tmp_path / "ink.jsonl", ["no", "on", "a"])
    unbroken, resumed = tmp_path / "unbroken.json", tmp_path / "resumed.json"
    assert train(unbroken, ink, "--epochs", "2") == 0

    def save_and_stop(trainer: Trainer) -> None:
        monkeypatch.undo()
        trainer._save()
        raise KeyboardInterrupt

    monkeypatch.setattr(Trainer, "_save", save_and_stop)
    assert train(resumed, ink, "--epochs", "2") == 130
    assert not resumed.exists()
    assert train(resumed, ink, "--epochs", "2") == 0
    assert resumed.read_bytes() == unbroken.read_bytes()


def test_flowcharts_are_measured_before_they_are_tuned_on(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    ink = writing(tmp_path / "ink.jsonl", ["no", "on", "a"])
    charts = writing(tmp_path / "flowcharts.jsonl", ["yes"], "flowchart")
    tuned, untuned = tmp_path / "tuned.json", tmp_path / "untuned.json"
    assert train(tuned, ink, charts, "--epochs", "1", "--measure", charts) == 0
    assert train(untuned, ink, "--epochs", "1") == 0
    assert "yes" not in str(parse_model(tuned.read_bytes(), "tuned")["language"]["words"])

    def rows(model: Path) -> list[list[str]]:
        assert main(["evaluate", charts, "--task", "read", "--reader", str(model)]) == 0
        lines = capsys.readouterr().out.splitlines()[2:]
        return [[cell.strip() for cell in line.split("|")[1:]] for line in lines if line.startswith("|")]

    (after, before), (never_tuned,) = rows(tuned), rows(untuned)
    assert before[0].endswith("before tuning")
    assert before[1:] == never_tuned[1:]
    assert (after[3], before[3]) == ("-", "20%")


def test_a_checkpoint_of_other_ink_or_a_damaged_one_is_refused(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    model, other = tmp_path / "model.json", writing(tmp_path / "b.jsonl", ["on"])
    assert train(model, writing(tmp_path / "a.jsonl", ["no"]), "--epochs", "1") == 0
    assert train(model, other, "--epochs", "1") == 1
    assert "made from other ink" in capsys.readouterr().err
    (tmp_path / "model.json.checkpoint").write_text("half a file")
    assert train(model, other, "--epochs", "1") == 1
    assert "not a reader checkpoint" in capsys.readouterr().err


def test_ink_without_transcriptions_is_refused(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    write_pages([Page([Stroke(0, np.eye(2))])], tmp_path / "ink.json")
    assert train(tmp_path / "model.json", str(tmp_path / "ink.json")) == 1
    assert "no writing to learn from" in capsys.readouterr().err
