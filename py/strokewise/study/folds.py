"""Folds for cross-validation and units for resampling: whole writers, since one hand's strokes are alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from strokewise.ink import Ints, Page
from strokewise.study.provenance import writer_of


class Units(NamedTuple):
    numbers: Ints
    """For each item, its unit, from 0 up."""
    kind: str

    @property
    def size(self) -> int:
        return int(self.numbers.max(initial=-1)) + 1

    def deal(self, folds: int, seed: int) -> Ints:
        """Each item's fold. With fewer units than `folds`, each unit is a fold."""
        return np.random.default_rng(seed % 2**32).permutation(self.size)[self.numbers] % folds


def independent_units(pages: Sequence[Page]) -> Units:
    """Writers where known, and otherwise pages. One writer's ink can only be split by page."""
    writers = [writer_of(page) for page in pages]
    if len(set(writers)) < 2:
        return Units(np.arange(len(pages)), "page")
    seen: dict[str | int, int] = {}
    numbers = [seen.setdefault(writer or position, len(seen)) for position, writer in enumerate(writers)]
    return Units(
        np.array(numbers), "writer" if all(writers) else "writer, or page where the writer is unknown"
    )
