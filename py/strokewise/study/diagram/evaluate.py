"""`strokewise evaluate --task recognise`: from raw ink, with the default divider."""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from strokewise.diagram import DOMAINS
from strokewise.diagram.model import load_networks, read_model
from strokewise.diagram.recognition import symbols_of, understand
from strokewise.divide import divide
from strokewise.formats import read_pages
from strokewise.ink import InkError, Page, finish
from strokewise.study.diagram.baseline import baseline_kinds, shapes_of
from strokewise.study.diagram.scores import (
    ENDS,
    FOUND,
    LABELS,
    WHOLE,
    Score,
    score_diagram,
    score_lone_symbol,
    score_notes,
)
from strokewise.study.diagram.taught import is_whole
from strokewise.study.parallel import map_in_order
from strokewise.study.provenance import overlap
from strokewise.study.tables import format_table, percent

AS_DRAWN = "as drawn"
LAYOUTS = {
    AS_DRAWN: np.eye(2),
    "mirrored": np.diag((-1.0, 1.0)),
    "quarter-turned": np.array([[0.0, 1.0], [-1.0, 0.0]]),
}
"""All the ink is transformed, writing included."""
RUBINE = "Rubine, given the strokes"
_FIRST = (FOUND, ENDS, LABELS, WHOLE)

_model = cache(read_model)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, help="a model from `train --method symbols`, in place of ours")


def evaluate(files: list[Path], args: argparse.Namespace) -> str:
    rows, notes = [], []
    for path in files:
        pages = [page for page in read_pages(path) if any(symbol.get("kind") for symbol in page.symbols)]
        outcomes: dict[str, dict[str, Counter[bool]]] = defaultdict(lambda: defaultdict(Counter))
        scored = map_in_order(partial(_score, args.model), pages)
        for columns in tqdm(scored, path.name, len(pages), leave=False, disable=None):
            for column, scores in columns.items():
                for measure, counts in scores:
                    outcomes[measure][column][counts] += 1
        if not outcomes:
            raise InkError(
                f'{path}: no page has "symbols" with kinds, so there is nothing to measure against'
            )
        for measure in sorted(outcomes, key=lambda name: (*_FIRST, name).index(name)):
            cells = [outcomes[measure][column] for column in (*LAYOUTS, RUBINE)]
            shares = [percent(cell[True] / cell.total() if cell else np.nan) for cell in cells]
            rows.append([path.name.split(".json")[0], measure, cells[0].total(), *shares])
        if overlap(_model(args.model).get("trained_on"), pages):
            notes.append(
                f"The model was trained on ink or writers of {path.name}, so its figures there flatter it."
            )
    return "\n\n".join([format_table(["set", "measure", "of", *LAYOUTS, RUBINE], rows), *notes])


def _score(model: Path | None, page: Page) -> dict[str, list[Score]]:
    roles = {symbol.get("role") for symbol in page.symbols}
    domain = max(DOMAINS, key=lambda name: len(roles.intersection(DOMAINS[name].roles)))
    columns: dict[str, list[Score]] = {}
    for layout, matrix in LAYOUTS.items():
        ink = [replace(stroke, points=stroke.points @ matrix, label=None) for stroke in page.strokes]
        diagram = finish(
            understand(divide(Page(ink, page.units_per_mm)), domain, False, load_networks(model))
        )
        result = replace(page, recognised=symbols_of(diagram))
        if not is_whole(page):
            return {AS_DRAWN: list(score_notes(result, diagram))}
        columns[layout] = list(score_lone_symbol(result) if len(page.symbols) == 1 else score_diagram(result))
    if baseline := _model(model).get("baseline"):
        shapes = shapes_of(page)
        answers = [
            true | {"kind": kind}
            for true, kind in zip(shapes, baseline_kinds(baseline, page, shapes), strict=True)
        ]
        by_rubine = replace(page, recognised=answers)
        scores = score_lone_symbol(by_rubine) if len(page.symbols) == 1 else score_diagram(by_rubine)
        columns[RUBINE] = [score for score in scores if score[0] not in (ENDS, LABELS, WHOLE)]
    return columns
