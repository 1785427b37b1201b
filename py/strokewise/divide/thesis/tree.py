"""A classification tree, numbered as R's rpart and Appendix B number it.

The root is node 1. A stroke that passes the split at node n goes to 2n, and one that fails to 2n + 1.
No node names its children, so no file can describe a cycle.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

import numpy as np

from strokewise.features.thesis import NUMERIC
from strokewise.features.thesis.batch import Flags
from strokewise.ink import Floats, Ints, Label

Columns = Mapping[str, Floats]
"""The values of each feature, by name. NaN is missing."""
Sign = Literal["<", ">="]


class Split(NamedTuple):
    feature: str
    sign: Sign
    threshold: float

    def passes(self, values: Floats) -> Flags:
        return values < self.threshold if self.sign == "<" else values >= self.threshold

    def opposite(self) -> "Split":
        return self._replace(sign=">=" if self.sign == "<" else "<")

    @property
    def bound(self) -> str:
        return f"{'<' if self.sign == '<' else '≥'} {NUMERIC[self.feature].show(self.threshold)}"

    def __str__(self) -> str:
        return f"{NUMERIC[self.feature].title} {self.bound}"


class Node(NamedTuple):
    """The training strokes that came here and, unless it is a leaf, how it sends strokes on."""

    shape: int
    text: int
    splits: tuple[Split, ...] = ()
    """The best split, then its surrogates. The first whose feature is not missing decides."""
    passes_if_missing: bool = False
    """What happens when none of them can decide."""

    @property
    def strokes(self) -> int:
        return self.shape + self.text

    @property
    def label(self) -> Label:
        return "text" if self.text >= self.shape else "shape"

    @property
    def wrong(self) -> int:
        return min(self.shape, self.text)

    def passes(self, columns: Columns, rows: Ints) -> Flags:
        passed = np.full(len(rows), self.passes_if_missing)
        for split in reversed(self.splits):
            values = columns[split.feature][rows]
            passed = np.where(np.isnan(values), passed, split.passes(values))
        return passed


Tree = dict[int, Node]


def features_of(tree: Tree) -> list[str]:
    used = {split.feature for node in tree.values() for split in node.splits}
    return [name for name in NUMERIC if name in used]


def walk(tree: Tree, columns: Columns, rows: Ints, number: int = 1) -> Iterator[tuple[int, Ints]]:
    """Each node that any of `rows` reaches, parents first, with the rows that reach it."""
    if len(rows):
        yield number, rows
        if tree[number].splits:
            passed = tree[number].passes(columns, rows)
            yield from walk(tree, columns, rows[passed], 2 * number)
            yield from walk(tree, columns, rows[~passed], 2 * number + 1)


def in_order(tree: Tree, number: int = 1) -> Iterator[int]:
    """Node numbers as rpart prints them: each node, then all under its yes, then all under its no."""
    yield number
    if tree[number].splits:
        yield from in_order(tree, 2 * number)
        yield from in_order(tree, 2 * number + 1)
