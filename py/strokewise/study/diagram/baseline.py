"""Rubine's classifier on InkKit's features: the thesis's way to class a symbol, and our baseline."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from strokewise.divide.thesis.linear import LinearClassifier
from strokewise.features.thesis import RUBINE, measure
from strokewise.ink import Floats, Json, Page

SIZE_MM = 30.0
"""The features are physical and the corpus's lone shapes have no size, so each symbol is given this one."""
MOST_OF_A_KIND = 1500


def shapes_of(page: Page) -> list[Json]:
    return [symbol for symbol in page.symbols if symbol.get("kind") not in (None, "text")]


def fit_baseline(pages: Iterable[Page]) -> Json | None:
    examples: dict[str, list[tuple[Page, Json]]] = {}
    for page in pages:
        for symbol in shapes_of(page):
            examples.setdefault(symbol["kind"], []).append((page, symbol))
    if len(examples) < 2:
        return None
    chosen = [each for kind in examples.values() for each in kind[:: -(-len(kind) // MOST_OF_A_KIND)]]
    features = np.array([_features(page, symbol) for page, symbol in chosen])
    return LinearClassifier.fit(features, [symbol["kind"] for _, symbol in chosen]).to_json()


def baseline_kinds(baseline: Json, page: Page, symbols: Sequence[Json]) -> list[str]:
    """It cannot join strokes, so it is given the true ones of each symbol."""
    features = np.array([_features(page, symbol) for symbol in symbols])
    return LinearClassifier.from_json(baseline, len(RUBINE)).predict(features) if symbols else []


def _features(page: Page, symbol: Json) -> Floats:
    strokes = [replace(stroke, zoom=1.0) for stroke in page.strokes if stroke.id in symbol["strokes"]]
    size = float(np.hypot(*np.ptp(np.concatenate([stroke.points for stroke in strokes]), axis=0)))
    return np.asarray(
        measure(Page(strokes, (size or 1) / SIZE_MM), RUBINE, groups=[list(range(len(strokes)))])[0]
    )
