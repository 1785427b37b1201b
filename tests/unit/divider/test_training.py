from dataclasses import replace

import numpy as np
import pytest
import torch

from strokewise.cli import main
from strokewise.divide import divide, load_divider
from strokewise.divide.default_model import DefaultModel, tree_rows
from strokewise.divide.network import Network
from strokewise.formats import read_pages, write_pages
from strokewise.ink import Page
from strokewise.ink.models import parse_model, shipped_model
from strokewise.study.divider.fit_network import TORCH
from strokewise.study.divider.lessons import batches, measured
from strokewise.study.divider.recipes import recipes_for, sets_of
from strokewise.study.sketches import draw


def pages(seed):
    rng = np.random.default_rng(seed)
    return [draw(name, rng) for name in ("flowchart", "table", "chart", "form")]


def trained(folder, ink, *options, name="model.json"):
    write_pages(ink, folder / "ink.jsonl")
    assert main(["train", str(folder / "ink.jsonl"), "-o", str(folder / name), *options]) == 0
    return folder / name


def error(model, ink):
    strokes = [stroke for page in ink for stroke in divide(page, load_divider(model)).strokes]
    return np.mean([stroke.label != stroke.predicted for stroke in strokes])


def test_the_trees_learn_the_labels_that_they_are_given(tmp_path):
    other = {"text": "shape", "shape": "text"}
    swapped = [Page([replace(each, label=other[each.label]) for each in page.strokes]) for page in pages(0)]
    assert error(trained(tmp_path, swapped), pages(1)) > 0.95


def test_the_same_seed_gives_the_same_file_and_it_records_all_its_ink(tmp_path):
    first, again, other = (
        trained(tmp_path, pages(0), "--seed", seed, name=f"{name}.json").read_bytes()
        for name, seed in (("first", "1"), ("again", "1"), ("other", "2"))
    )
    assert first == again != other
    assert {"ink.jsonl", "notes.train.jsonl.gz"} <= set(parse_model(first, "")["trained_on"]["files"])


def test_a_new_network_learns_from_the_given_ink_alone(tmp_path):
    model = trained(tmp_path, pages(0), "--network-steps", "6")
    assert parse_model(model.read_bytes(), "")["trained_on"]["files"] == ["ink.jsonl"]
    assert error(model, pages(1)) < 0.1


def test_ink_of_one_class_is_refused_and_no_model_is_written(tmp_path, capsys):
    write_pages([draw("text", np.random.default_rng(0))], tmp_path / "ink.json")
    assert main(["train", str(tmp_path / "ink.json"), "-o", str(tmp_path / "model.json")]) == 1
    assert "strokes labelled shape" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["ink.json"]


def test_training_sees_what_the_page_sees():
    page = pages(0)[0]
    count = len(page.strokes)
    in_millimetres = [replace(stroke, points=stroke.points / page.units_per_mm) for stroke in page.strokes]
    batch = measured(in_millimetres, np.full(count, count - 1), np.ones(count))
    shipped = shipped_model("divider")
    network = Network(
        {name: torch.tensor(array).double() for name, array in shipped["network"].items()}, TORCH
    )
    inputs = [torch.tensor(part).double() for part in batch[:3]]
    state = network.states(*inputs, torch.tensor(batch.neighbours).long())[-1].numpy()
    model = DefaultModel(shipped)
    p_text = model.trees.probabilities(tree_rows(model.network, inputs[0].numpy(), state))
    assert p_text == pytest.approx(load_divider().divide(page), abs=0.02)


def test_every_recipe_makes_ink_from_the_corpus_that_can_be_measured(shared):
    files = sorted(shared.glob("corpus/*/*.train.jsonl.gz"))
    recipes = recipes_for(
        sets_of([page for path in files for _, page in zip(range(20), read_pages(path), strict=False)])
    )
    rng = np.random.default_rng(0)
    composed = {each.name: {s.label for _ in range(10) for s in each.make(rng)} for each in recipes[-4:]}
    assert list(composed) == ["labelled drawings", "marked writing", "sketches", "diagrams"]
    assert all(labels == {"text", "shape"} for labels in composed.values())
    assert all(np.isfinite(part).all() for part in next(batches(recipes, rng)))
