"""`strokewise train --method cart`: the thesis's analysis (5.2) on any labelled ink."""

import argparse
from pathlib import Path

import numpy as np

from strokewise.divide.thesis.tree import features_of
from strokewise.divide.thesis.tree_file import MAX_NODES, nodes_to_json
from strokewise.features.thesis import NUMERIC
from strokewise.ink import InkError, Json, Page
from strokewise.study.folds import Units, independent_units
from strokewise.study.markup import report_path
from strokewise.study.thesis.cart_report import Analysis, format_analysis, write_analysis
from strokewise.study.thesis.dataset import collect, labelled
from strokewise.study.thesis.pruning import candidates, choose

FOLDS = 10
LEAST_CP = 0.01
"""rpart's default, which the thesis used."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options = parser.add_argument_group("for the method cart")
    options.add_argument(
        "--missing",
        choices=("surrogates", "substitutes"),
        default="surrogates",
        help="what to do for a stroke with no last or next stroke (default: %(default)s)",
    )
    options.add_argument(
        "--cp",
        type=float,
        default=LEAST_CP,
        help="the least share of the root's mistakes that a split must save (default: %(default)s)",
    )
    options.add_argument("--reader", action="store_true", help="offer feature 45, the reader's confidence")
    options.add_argument(
        "--report",
        type=report_path,
        metavar="HTML",
        help="where the report goes (default: beside the model, as .report.html)",
    )


def train(pages: list[Page], args: argparse.Namespace) -> Json:
    """Prints the analysis and writes its report, unless there is no `args.output`, as in cross-validation."""
    if not 0 <= args.cp <= 1:
        raise InkError(f"--cp must be from 0 to 1, not {args.cp}")
    report = args.output and (args.report or Path(args.output).with_suffix(".report.html"))
    analysis = analyse(pages, args.missing == "substitutes", args.cp, args.reader, args.seed)
    tree = analysis.chosen.tree
    if len(tree) > MAX_NODES:
        raise InkError(f"the tree has {len(tree):,} nodes and a model may have {MAX_NODES:,}: raise --cp")
    if report:
        write_analysis(analysis, report)
        print(f"{format_analysis(analysis)}\n\nThe pruning plot and the drawn tree are in {report}")
    return {
        "method": "cart",
        "features": features_of(tree),
        "missing": args.missing,
        "nodes": nodes_to_json(tree),
    }


def analyse(
    pages: list[Page],
    substitute: bool = False,
    least_cp: float = LEAST_CP,
    with_reader: bool = False,
    seed: int = 0,
) -> Analysis:
    pages = [page for page in pages if labelled(page).any()]
    names = [name for name, feature in NUMERIC.items() if with_reader or "reader" not in feature.needs]
    data = collect(pages, names, substitute)
    if len(pages) > 1:
        units = independent_units(pages)
        units = units._replace(numbers=np.repeat(units.numbers, [labelled(page).sum() for page in pages]))
    else:
        units = Units(np.arange(len(data.is_text)), "stroke")
    table = candidates(data, units.deal(FOLDS, seed), least_cp)
    return Analysis(table, choose(table), min(FOLDS, units.size), units.kind, substitute)
