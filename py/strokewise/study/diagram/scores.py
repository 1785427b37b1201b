"""Compares a page's `recognised` with its `symbols`."""

from collections.abc import Iterator, Sequence

import numpy as np

from strokewise.diagram.clean import CONNECTOR_KINDS, Box, Diagram
from strokewise.ink import Json, Page

Score = tuple[str, bool]
"""A measure's name, and whether one item counts toward it."""

FOUND = "nodes and arrows found"
ENDS = "arrows found with both ends right"
LABELS = "labels with the right strokes and owner"
WHOLE = "whole diagram right"
BOX_SLACK = 0.02
"""A word is boxed if each side of a box is within this share of its size from the true one."""


class Symbols:
    """Symbols by their strokes."""

    def __init__(self, symbols: Sequence[Json]) -> None:
        self.by_strokes = {frozenset(symbol["strokes"]): symbol for symbol in symbols if symbol.get("kind")}
        self._holding = {stroke: strokes for strokes in self.by_strokes for stroke in strokes}

    def meant(self, symbol: Json, key: str) -> frozenset[int] | None:
        """The strokes of the symbol that `from`, `to` or `owner` names."""
        return self._holding.get(symbol[key]) if symbol.get(key) is not None else None

    def shapes(self) -> set[frozenset[int]]:
        return {strokes for strokes, symbol in self.by_strokes.items() if symbol["kind"] != "text"}


def is_found(true: Json, found: Json | None) -> bool:
    """Same kind, and same role if it has one. `found` has the same strokes."""
    return (
        found is not None and found["kind"] == true["kind"] and true.get("role") in (None, found.get("role"))
    )


def score_diagram(page: Page) -> Iterator[Score]:
    """An end or an owner is right if it names a symbol with exactly the true one's strokes."""
    truth, answer = Symbols(page.symbols), Symbols(page.recognised)
    whole, has_all_ends = answer.shapes() <= truth.shapes(), True
    for strokes, true in truth.by_strokes.items():
        found = answer.by_strokes.get(strokes)
        right = is_found(true, found)
        keys = (
            ("owner",)
            if true["kind"] == "text"
            else ("from", "to")
            if true["kind"] in CONNECTOR_KINDS
            else ()
        )
        joined = right and all(truth.meant(true, key) == answer.meant(found or {}, key) for key in keys)
        if true["kind"] == "text":
            yield LABELS, joined
            continue
        yield FOUND, right
        whole &= joined
        if true["kind"] == "arrow":
            if truth.meant(true, "from") and truth.meant(true, "to"):
                yield ENDS, joined
            else:
                has_all_ends = False
    if has_all_ends:
        yield WHOLE, whole


def score_lone_symbol(page: Page) -> Iterator[Score]:
    (true,) = page.symbols
    yield "right kind", is_found(true, Symbols(page.recognised).by_strokes.get(frozenset(true["strokes"])))
    if true["kind"] == "other":
        forced = [symbol["kind"] not in ("other", "text") for symbol in page.recognised]
        yield "`other` forced whole into a kind", forced == [True]
        yield "`other` with any stroke forced into a kind", any(forced)


def score_notes(page: Page, diagram: Diagram) -> Iterator[Score]:
    """For a page of which only the words and arrows are known."""
    answer = Symbols(page.recognised)
    points = {stroke.id: stroke.points for stroke in page.strokes}
    words = np.array([word for label in diagram.writing() for word in label.words]).reshape(-1, 4)
    for true in page.symbols:
        if true.get("kind") == "arrow":
            yield "arrows found", is_found(true, answer.by_strokes.get(frozenset(true["strokes"])))
        elif true.get("kind") == "text":
            box = Box.around(np.concatenate([points[stroke] for stroke in true["strokes"]]))
            yield (
                "words boxed",
                bool((abs(words - box).max(axis=1) <= BOX_SLACK * max(box.width, box.height)).any()),
            )
