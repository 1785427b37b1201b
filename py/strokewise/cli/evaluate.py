"""`strokewise evaluate`: errors on labelled ink."""

import argparse
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from tqdm import tqdm

from strokewise.cli.train import METHODS
from strokewise.divide import DIVIDERS, load_divider
from strokewise.divide.grouping import GROUPINGS
from strokewise.formats import read_pages
from strokewise.ink import InkError, Json, Page
from strokewise.study.evaluation.bench import Evaluation
from strokewise.study.evaluation.report import write_report
from strokewise.study.evaluation.runs import InkSet
from strokewise.study.markup import report_path

OTHER_TASKS = {
    "recognise": "strokewise.study.diagram.evaluate",
    "read": "strokewise.study.reader.evaluate",
    "targets": "strokewise.study.divider.targets",
}
DIVIDER_METHODS = ("cart", "rubine", "boosted")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILES", help="labelled ink; each file is one set"
    )
    early = argparse.ArgumentParser(prog=parser.prog, add_help=False)
    for each in (parser, early):
        each.add_argument(
            "--task",
            choices=["divide", *OTHER_TASKS],
            default="divide",
            help="what to measure (default: %(default)s); give it with --help to see that task's own options",
        )
    task = early.parse_known_args(parser.get_default("arguments"))[0].task
    if task == "divide":
        _add_divide_arguments(parser)
    elif add_own := getattr(import_module(OTHER_TASKS[task]), "add_arguments", None):
        add_own(parser)


def _add_divide_arguments(parser: argparse.ArgumentParser) -> None:
    options = parser.add_argument_group("for the task divide")
    options.add_argument(
        "--divider",
        action="append",
        metavar="NAME",
        help=f"{', '.join(DIVIDERS)}, all, or a model file; may be repeated",
    )
    options.add_argument("--grouping", action="append", choices=[*GROUPINGS, "all"], help="may be repeated")
    options.add_argument(
        "--live", action="store_true", help="add the error at pen-up, and over the first five strokes"
    )
    options.add_argument(
        "--cross-validate",
        action="append",
        default=[],
        metavar="METHOD",
        help=f'{", ".join(DIVIDER_METHODS)}, with its options in quotes: "cart --missing substitutes"',
    )
    options.add_argument("--folds", type=int, default=10, help="for --cross-validate (default: %(default)s)")
    options.add_argument("--seed", type=int, default=0, help="for --cross-validate (default: %(default)s)")
    options.add_argument(
        "-o", "--output", "--report", type=report_path, metavar="HTML", help="write a report with charts"
    )


def run(args: argparse.Namespace) -> None:
    if args.task != "divide":
        print(import_module(OTHER_TASKS[args.task]).evaluate(args.files, args))
        return
    if args.folds < 2:
        raise InkError(f"--folds must be at least 2, not {args.folds}")
    names = _spell_out(args.divider or ([] if args.cross_validate else ["default"]), DIVIDERS)
    dividers = {name: load_divider(name) for name in names}
    trainers = {method: _trainer(method, args.seed) for method in args.cross_validate}

    evaluation = Evaluation(_spell_out(args.grouping or ["single"], GROUPINGS), args.live)
    sets = _read_sets(args.files)
    with tqdm(total=len(sets) * (len(dividers) + len(trainers)), leave=False, disable=None) as progress:
        for ink in sets:
            for name, divider in dividers.items():
                evaluation.add_divider(ink, name, divider)
                progress.update()
            for method, train in trainers.items():
                evaluation.add_cross_validation(ink, method, train, args.folds, args.seed)
                progress.update()
    if not evaluation.runs:
        raise InkError(evaluation.notes[0])
    print(evaluation)
    if args.output:
        write_report(evaluation, args.output)


def _spell_out(chosen: Sequence[str], every: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(name for each in chosen for name in (every if each == "all" else [each])))


def _read_sets(paths: Sequence[Path]) -> list[InkSet]:
    sets = []
    for path in dict.fromkeys(paths):
        pages = [page for page in read_pages(path) if any(stroke.label for stroke in page.strokes)]
        if not pages:
            raise InkError(f'{path}: no stroke has a "label", so there is nothing to measure against')
        has_namesake = any(other != path and other.name == path.name for other in paths)
        sets.append(InkSet(str(path) if has_namesake else path.name, pages))
    return sets


def _trainer(method_and_options: str, seed: int) -> Callable[[list[Page]], Json]:
    method, *options = method_and_options.split() or [""]
    if method not in DIVIDER_METHODS:
        raise InkError(f"cannot cross-validate {method!r}: the methods are {', '.join(DIVIDER_METHODS)}")
    module = import_module(METHODS[method])
    parser = argparse.ArgumentParser(prog=f"strokewise evaluate --cross-validate {method}")
    module.add_arguments(parser)
    args = parser.parse_args(options, argparse.Namespace(files=[], output=None, seed=seed))
    return lambda pages: module.train(pages, args)
