"""`strokewise evaluate --task read`: the reader's character error rate on each file."""

import argparse
from pathlib import Path

from strokewise.formats import read_pages
from strokewise.read import load_reader
from strokewise.study.provenance import overlap
from strokewise.study.reader.scores import Scores, score
from strokewise.study.tables import format_table, percent

HEADER = ["set", "texts", "CER", "must", "goal", "exact", "sure", "CER if sure", "calibration error"]
# The character error rates that the project holds itself to on the corpus's sets.
TARGETS = {"lines": (0.09, 0.02), "words": (0.12, 0.04), "notes": (0.12, 0.04), "flowcharts": (0.20, 0.08)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--reader", type=Path, metavar="MODEL", help="a reader model, in place of the shipped one"
    )
    parser.add_argument("--no-language", action="store_true", help="read without the language model")


def evaluate(files: list[Path], args: argparse.Namespace) -> str:
    reader = load_reader(args.reader, use_language=not args.no_language)
    before_tuning = reader.model.get("before_tuning")
    rows, notes = [], []
    for path in files:
        pages = list(read_pages(path))
        name = path.name.split(".")[0]
        # Flowchart labels recur between writers, so the target is only for a reader that has met none.
        has_met_labels = name == "flowcharts" and before_tuning is not None
        rows.append(_row(path.name, score(reader, pages), None if has_met_labels else TARGETS.get(name)))
        if before_tuning and path.name in before_tuning:
            rows.append(
                _row(f"{path.name}, before tuning", Scores(**before_tuning[path.name]), TARGETS.get(name))
            )
            notes.append(
                f"{path.name}: the row before tuning was recorded in training, with the language model."
            )
        if has_met_labels:
            notes.append(
                f"{path.name}: this reader was tuned on flowchart labels, so new labels will fare worse."
            )
        if overlap(reader.model.get("trained_on"), pages):
            notes.append(f"{path.name}: the reader was trained on some of this ink or its writers.")
    return "\n\n".join([format_table(HEADER, rows), *notes])


def _row(name: str, scores: Scores, targets: tuple[float, float] | None) -> list[object]:
    shares = (scores.exact(), scores.sure_share(), scores.cer(only_sure=True), scores.calibration_error())
    must, goal = (percent(target, 0) for target in targets) if targets else "--"
    return [name, len(scores.lengths), percent(scores.cer(), 2), must, goal, *map(percent, shares)]
