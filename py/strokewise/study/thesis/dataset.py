"""Labelled strokes as a table of features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from tqdm import tqdm

from strokewise.divide.thesis.tree import Columns
from strokewise.divide.thesis.tree_divider import reader
from strokewise.features.thesis import NUMERIC, measure
from strokewise.features.thesis.batch import Flags
from strokewise.ink import Floats, InkError, Page
from strokewise.study.parallel import map_in_order


@dataclass(frozen=True)
class Dataset:
    columns: Columns
    is_text: Flags
    substituted: bool = False
    """Whether substitutes stand in for the last and next strokes that do not exist."""

    def can_be_missing(self, name: str) -> bool:
        """On any ink, and not only on this."""
        always_there = {"others", "last", "next"} if self.substituted else {"others"}
        return not always_there.issuperset(NUMERIC[name].needs)


def labelled(page: Page) -> Flags:
    return np.array([stroke.label is not None for stroke in page.strokes], bool)


def labels_of(pages: Sequence[Page]) -> list[str]:
    labels: list[str] = [stroke.label for page in pages for stroke in page.strokes if stroke.label]
    if absent := {"text", "shape"} - set(labels):
        raise InkError(f"no stroke is labelled {' or '.join(sorted(absent))}; training needs both classes")
    return labels


def measure_pages(pages: Sequence[Page], names: Sequence[str], substitute: bool = False) -> list[Floats]:
    """A table for each page. Unlabelled strokes have rows too, since they are their neighbours' context."""
    tables = map_in_order(partial(_measure, names, substitute), pages)
    return list(tqdm(tables, "Measuring", len(pages), unit="page", leave=False, disable=None))


def labelled_rows(pages: Sequence[Page], tables: Sequence[Floats]) -> Floats:
    return np.concatenate([table[labelled(page)] for page, table in zip(pages, tables, strict=True)])


def collect(pages: Sequence[Page], names: Sequence[str], substitute: bool) -> Dataset:
    is_text = np.array(labels_of(pages)) == "text"
    table = labelled_rows(pages, measure_pages(pages, names, substitute))
    return Dataset(dict(zip(names, np.ascontiguousarray(table.T), strict=True)), is_text, substitute)


def _measure(names: Sequence[str], substitute: bool, page: Page) -> Floats:
    return measure(page, names, substitute=substitute, read=reader())
