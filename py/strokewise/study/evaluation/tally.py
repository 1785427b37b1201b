"""Counts of strokes and of mistakes, and the error rates that follow from them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from strokewise.ink import Page


class Tally(NamedTuple):
    """Labelled strokes only. A rate over no strokes is NaN."""

    text: int = 0
    text_wrong: int = 0
    shape: int = 0
    shape_wrong: int = 0

    @property
    def strokes(self) -> int:
        return self.text + self.shape

    @property
    def wrong(self) -> int:
        return self.text_wrong + self.shape_wrong

    @property
    def text_error(self) -> float:
        return _share(self.text_wrong, self.text)

    @property
    def shape_error(self) -> float:
        return _share(self.shape_wrong, self.shape)

    @property
    def error(self) -> float:
        return _share(self.wrong, self.strokes)

    @property
    def balanced_error(self) -> float:
        return (self.text_error + self.shape_error) / 2


def tally(page: Page, called_text: NDArray[np.bool_]) -> Tally:
    """Score as many of the page's first strokes as there are answers."""
    labels = np.array([stroke.label or "" for stroke in page.strokes[: len(called_text)]], dtype=str)
    text, shape = labels == "text", labels == "shape"
    return Tally(*(int(mask.sum()) for mask in (text, text & ~called_text, shape, shape & called_text)))


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def _share(part: int, whole: int) -> float:
    return part / whole if whole else math.nan
