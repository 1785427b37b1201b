"""`strokewise evaluate`: errors on labelled ink."""

import argparse
from importlib import import_module
from pathlib import Path

from strokewise.divide import load_divider
from strokewise.divide.grouping import GROUPINGS
from strokewise.formats import read_pages
from strokewise.study.evaluation.runs import FIRST_STROKES, run_divider
from strokewise.study.tables import format_table, percent

OTHER_TASKS = {
    "recognise": "strokewise.study.diagram.evaluate",
    "read": "strokewise.study.reader.evaluate",
    "targets": "strokewise.study.divider.targets",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILES")
    parser.add_argument("--task", choices=["divide", *OTHER_TASKS], default="divide")
    parser.add_argument("--divider", action="append")
    parser.add_argument("--grouping", action="append", choices=GROUPINGS)
    parser.add_argument("--live", action="store_true")


def run(args: argparse.Namespace) -> None:
    if args.task != "divide":
        print(import_module(OTHER_TASKS[args.task]).evaluate(args.files, args))
        return
    rows = []
    for path in args.files:
        pages = list(read_pages(path))
        for name in args.divider or ["default"]:
            parts = [(load_divider(name), pages)]
            for each in run_divider(path.name, name, parts, args.grouping or ["single"], args.live):
                counts = each.tally
                errors = (counts.text_error, counts.shape_error, counts.error, counts.balanced_error)
                live = (each.live_tally().error, each.live_tally(FIRST_STROKES).error)
                rows.append([path.name, name, each.grouping, *(percent(e, 2) for e in (*errors, *live))])
    header = ["set", "divider", "grouping", "text", "shape", "total", "balanced", "pen-up", "first five"]
    print(format_table(header, rows))
