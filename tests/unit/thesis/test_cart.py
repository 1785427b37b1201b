import json
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeClassifier

from strokewise.cli import main
from strokewise.divide import load_divider
from strokewise.divide.thesis.published import VERSION_1, VERSION_2
from strokewise.divide.thesis.tree import Split, walk
from strokewise.divide.thesis.tree_divider import TreeDivider
from strokewise.formats import write_pages
from strokewise.study.evaluation.tally import tally, total
from strokewise.study.folds import independent_units
from strokewise.study.thesis.dataset import Dataset
from strokewise.study.thesis.growing import grow
from strokewise.study.thesis.pruning import Candidate, candidates, choose, pruning_sequence
from tests.unit.thesis.figures import page_of, study

ROWS = np.arange(600)


def noisy_data():
    """Text is narrow and short, but a tenth of the labels are wrong. Length says nothing."""
    rng = np.random.default_rng(0)
    width, height, length = rng.uniform(0, 100, (3, len(ROWS)))
    is_text = ((width < 70) & (height < 60)) ^ (rng.random(len(ROWS)) < 0.1)
    return Dataset({"bbox_width": width, "bbox_height": height, "length": length}, is_text)


def test_a_grown_tree_splits_no_node_under_20_and_has_no_leaf_under_7():
    nodes = grow(noisy_data(), ROWS).values()
    assert min(node.strokes for node in nodes if node.splits) >= 20
    assert min(node.strokes for node in nodes) == 7


def test_with_nothing_missing_the_tree_is_the_one_scikit_learn_grows_whole():
    data = noisy_data()
    width = data.columns["bbox_width"]
    tree = TreeDivider(grow(Dataset({"bbox_width": width}, data.is_text), ROWS))
    oracle = DecisionTreeClassifier(min_samples_split=20, min_samples_leaf=7).fit(
        width[:, None], data.is_text
    )
    assert tree.p_text(width[:, None]) == approx(oracle.predict_proba(width[:, None])[:, 1])


@pytest.mark.parametrize(
    ("tree", "cps", "splits"),
    [
        # rpart printed 0.024306 for the fifth, by its shortcut. Node 7's three splits save 32 strokes.
        (
            VERSION_1,
            [0.490741, 0.083333, 0.069444, 0.032407, 32 / 3 / 432, 0.018519, 0.015],
            [0, 1, 2, 3, 4, 7, 8],
        ),
        (VERSION_2, [0.550926, 0.155093, 0.037037, 0.021991, 0.020833, 0.016], [0, 1, 2, 3, 5, 6]),
    ],
)
def test_pruning_the_published_trees_gives_the_tables_that_rpart_printed_in_appendix_b(tree, cps, splits):
    sequence = pruning_sequence(tree, cps[-1] * 432)
    assert [price / 432 for price, _ in sequence] == approx(cps, abs=1e-6)
    assert [len(subtree) // 2 for _, subtree in sequence] == splits


def test_cross_validation_prunes_away_the_noise_and_keeps_the_two_true_splits():
    table = candidates(noisy_data(), ROWS % 10, least_cp=0)
    assert table[-1].leaves > 3
    assert all(small.error > large.error for small, large in pairwise(table))
    splits = {
        node.splits[0].feature: node.splits[0].threshold
        for node in choose(table).tree.values()
        if node.splits
    }
    assert splits == approx({"bbox_width": 70, "bbox_height": 60}, abs=2)


def test_the_smallest_tree_within_one_standard_error_of_the_best_is_chosen():
    table = [Candidate({}, 0, 0, error, 0.03) for error in (1, 0.44, 0.42, 0.45, 0.4, 0.41)]
    assert choose(table) is table[2]


def test_a_surrogate_sends_on_the_strokes_that_lack_the_best_feature():
    pause = ROWS.astype(float)
    is_text = pause < 250
    distance = 10 * pause
    distance[::5] = distance[::5][::-1]
    pause[1::50] = np.nan
    data = Dataset({"time_to_next": pause, "distance_to_next": distance, "length": ROWS % 2.0}, is_text)
    tree = grow(data, ROWS)
    assert [(split.feature, split.sign) for split in tree[1].splits] == [
        ("time_to_next", ">="),
        ("distance_to_next", ">="),
    ]
    assert (tree[2].wrong, tree[3].wrong) == (0, 0)

    nothing = {name: np.array([np.nan]) for name in data.columns}
    assert [number for number, _ in walk(tree, nothing, ROWS[:1])] == [1, 2], "the majority's way"


def test_a_feature_is_not_preferred_for_being_missing_from_one_class():
    is_text = ROWS < 300
    data = Dataset({"duration": np.where(is_text, np.nan, ROWS), "length": np.minimum(ROWS, 280.0)}, is_text)
    assert grow(data, ROWS)[1].splits == (Split("length", ">=", 279.5),)


def test_folds_keep_each_writer_whole_and_fall_back_to_pages():
    pages = study(12)
    folds = independent_units(pages).deal(10, seed=0).reshape(12, -1)
    assert (folds == folds[:, :1]).all()
    assert len(np.unique(folds)) == 10
    assert independent_units(pages[:5]).kind == "page"
    assert independent_units([*pages[:10], page_of(), page_of()]).size == 4


@pytest.mark.parametrize("missing", ["surrogates", "substitutes"])
def test_a_tree_trained_from_a_file_is_small_reports_its_analysis_and_divides_new_ink(
    missing, tmp_path, capsys
):
    write_pages(study(10), tmp_path / "study.jsonl")
    model = tmp_path / "tree.json"
    assert (
        main(
            [
                "train",
                str(tmp_path / "study.jsonl"),
                "--method",
                "cart",
                "--missing",
                missing,
                "-o",
                str(model),
            ]
        )
        == 0
    )

    printed, report = capsys.readouterr().out, (tmp_path / "tree.report.html").read_text(encoding="utf-8")
    for words in ("10 folds by writer", missing, "Significant features", "Pruning", "Accuracy at each node"):
        assert words in printed
        assert words in report
    assert report.count("<svg") == 2
    assert len(json.dumps(json.loads(model.read_text())["nodes"])) < 2000

    divider = load_divider(model)
    assert divider.substitute == (missing == "substitutes")
    assert total(tally(page, divider.divide(page) >= 0.5) for page in study(3, seed=1)).balanced_error < 0.2


def test_too_little_ink_gives_a_one_leaf_tree_and_says_why(tmp_path, capsys):
    write_pages(study(1)[1:2], tmp_path / "one.json")
    assert (
        main(["train", str(tmp_path / "one.json"), "--method", "cart", "-o", str(tmp_path / "tree.json")])
        == 0
    )
    assert "A split needs 20 strokes, so the tree calls every stroke text" in capsys.readouterr().out
    assert load_divider(tmp_path / "tree.json").explain(study(1)[0], 0)["nodes"] == [1]


@pytest.mark.parametrize("method", ["cart", "rubine"])
def test_ink_of_one_class_is_refused_and_no_file_is_left(method, tmp_path, capsys):
    write_pages(study(1)[:1], tmp_path / "circle.json")
    assert (
        main(["train", str(tmp_path / "circle.json"), "--method", method, "-o", str(tmp_path / "m.json")])
        == 1
    )
    assert "no stroke is labelled text" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["circle.json"]
