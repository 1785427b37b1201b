"""`strokewise evaluate --task targets`: a divider against every goal set for the default one."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isnan, nan
from pathlib import Path
from statistics import fmean

import numpy as np
from tqdm import tqdm

from strokewise.divide import Divider, divider_from_model, load_divider
from strokewise.formats import read_pages
from strokewise.ink import InkError, Page, Stroke
from strokewise.study.divider.boosted import train
from strokewise.study.divider.compose import Sets
from strokewise.study.divider.recipes import MIXED_SHARES, ONE_CLASS_SHARES, sets_of
from strokewise.study.evaluation.runs import FIRST_STROKES, Run, run_divider
from strokewise.study.tables import format_table, percent

MIXED = tuple(MIXED_SHARES)
CALIBRATION_BANDS = (0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98, 1.01)


def _scaled(factor: float) -> Callable[[Stroke], Stroke]:
    return lambda stroke: replace(stroke, points=stroke.points * factor)


def _with_half_the_samples(stroke: Stroke) -> Stroke:
    kept = [*range(0, len(stroke.points) - 1, 2), -1]
    t, pressure = (None if channel is None else channel[kept] for channel in (stroke.t, stroke.pressure))
    return replace(stroke, points=stroke.points[kept], t=t, pressure=pressure)


CHANGES: dict[str, Callable[[Stroke], Stroke]] = {
    "at 0.5x": _scaled(0.5),
    "at 3x": _scaled(3),
    "half the samples": _with_half_the_samples,
    "no time or pressure": lambda stroke: replace(stroke, t=None, pressure=None),
}


Figures = dict[str, dict[str, float]]
"""By measure, then by set."""

TARGETS: tuple[
    tuple[str, Sequence[str], Sequence[str], Callable[[list[float]], float], float, float], ...
] = (
    ("notes, error", ["error"], ["notes"], max, 1.1, 0.65),
    ("flowcharts, error", ["error"], ["flowcharts"], max, 0.4, 0.2),
    ("statics, gates, coursework: worst balanced error", ["balanced"], MIXED[2:], max, 3, 1.5),
    ("each mixed set left out: mean balanced error", ["left out"], MIXED, fmean, 5, 2.4),
    ("pen-up error, mean of the mixed sets", ["pen-up"], MIXED, fmean, 4, 2),
    ("first five strokes, mean of the mixed sets", ["first five"], MIXED, fmean, 7, 3),
    ("lines, words, maths: worst error", ["error"], ["lines", "words", "maths"], max, 2, 0.5),
    ("shapes, error", ["error"], ["shapes"], max, 1, 0.1),
    ("doodles, error", ["error"], ["doodles"], max, 4, 1),
    ("characters, scripts, music: worst error", ["error"], ["characters", "scripts", "music"], max, 20, 8),
    ("classes that flip: worst change on the worst set", list(CHANGES), MIXED, max, 1, 0.3),
)
"""Title, measures, sets, how their figures combine, and the percentages required and hoped for."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--divider", default="default", help="a divider's name, or a model file")
    parser.add_argument(
        "--leave-out",
        nargs="+",
        type=Path,
        metavar="TRAIN",
        help="train a model on these files without each mixed set in turn, and measure it on that set",
    )
    parser.add_argument(
        "--network-steps", type=int, default=4000, metavar="N", help="for --leave-out (default: %(default)s)"
    )


def evaluate(files: list[Path], args: Namespace) -> str:
    sets = _read_corpus(files)
    divider = load_divider(args.divider)
    figures: Figures = defaultdict(dict)
    for name, pages in tqdm(sets.items(), "measuring", leave=False, disable=None):
        run = _run(divider, pages, live=name in MIXED)
        figures["error"][name] = run.tally.error
        if name in MIXED:
            figures["balanced"][name] = run.tally.balanced_error
            figures["pen-up"][name] = run.live_tally().error
            figures["first five"][name] = run.live_tally(FIRST_STROKES).error
            for title, change in CHANGES.items():
                figures[title][name] = _flipped(divider, run, change)
    if args.leave_out:
        figures["left out"] = left_out_errors(_read_corpus(args.leave_out), sets, args.network_steps)
    by_set = [[name, *(percent(each.get(name, nan), 2) for each in figures.values())] for name in sets]
    return "\n\n".join(
        (_against_targets(figures), format_table(["set", *figures], by_set), _calibration(divider, sets))
    )


def left_out_errors(training: Sets, measured: Sets, network_steps: int) -> dict[str, float]:
    """Each mixed set's balanced error, from a network and trees that saw none of its ink."""
    errors = {}
    for name in MIXED:
        others = [page for other, pages in training.items() if other != name for page in pages]
        model = train(others, Namespace(seed=0, network_steps=max(network_steps, 1)))
        errors[name] = _run(divider_from_model(model), measured[name]).tally.balanced_error
    return errors


def _read_corpus(files: Sequence[Path]) -> Sets:
    sets = sets_of([page for path in files for page in read_pages(path)])
    names = [*MIXED, *ONE_CLASS_SHARES]
    if missing := [name for name in names if name not in sets]:
        raise InkError(f"the targets need every set of the corpus; missing: {', '.join(missing)}")
    return {name: sets[name] for name in names}


def _run(divider: Divider, pages: Sequence[Page], live: bool = False) -> Run:
    return run_divider("", "", [(divider, pages)], ["single"], live)[0]


def _flipped(divider: Divider, run: Run, change: Callable[[Stroke], Stroke]) -> float:
    pages = [replace(each.page, strokes=list(map(change, each.page.strokes))) for each in run.outcomes]
    before, after = (
        np.concatenate([one.finished for one in each.outcomes]) for each in (run, _run(divider, pages))
    )
    return float((before != after).mean())


def _against_targets(figures: Mapping[str, Mapping[str, float]]) -> str:
    rows = []
    for title, measures, names, combine, must, goal in TARGETS:
        figure = combine([figures.get(measure, {}).get(name, nan) for measure in measures for name in names])
        met = "goal" if figure <= goal / 100 else "must" if figure <= must / 100 else "neither"
        rows.append(
            [title, percent(figure, 2), f"{must}%", f"{goal}%", "not measured" if isnan(figure) else met]
        )
    return format_table(["on the dev sets", "measured", "must", "goal", "met"], rows)


def _calibration(divider: Divider, sets: Sets) -> str:
    pages = [page for name in MIXED for page in sets[name]]
    labels = np.array([stroke.label or "" for page in pages for stroke in page.strokes])
    p_text = np.concatenate([divider.divide(page) for page in pages])
    rows = []
    for low, high in pairwise(CALIBRATION_BANDS):
        band = (labels != "") & (p_text >= low) & (p_text < high)
        if band.any():
            shares = (percent(float(each[band].mean())) for each in (p_text, labels == "text"))
            rows.append([f"{low} to {min(high, 1)}", f"{band.sum():,}", *shares])
    return format_table(["p_text on the mixed sets", "strokes", "mean p_text", "share that is text"], rows)
