"""All the samples of a page end to end, so that a feature is measured for every stroke at once."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from strokewise.ink import Floats, Ints, Page, Stroke

HIMETRIC_PER_MM = 100
LEAST_LENGTH = 1.0
"""One HIMETRIC unit, the resolution of the thesis's ink. No ratio divides by less, so all are finite."""

Complexes = NDArray[np.complex128]
Flags = NDArray[np.bool_]
Groups = Sequence[Sequence[int]]
Shared = TypeVar("Shared")


class Reading(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def confidence(self) -> float: ...


Read = Callable[[Sequence[Stroke]], Reading]
"""A handwriting reader, such as `strokewise.read.load_reader().read`."""


class Batch:
    """A row is a stroke, or a group of strokes taken as one (table 31). There is at least one.

    Points are complex numbers, x + iy. With `live`, each row is measured as if it were the page's last.
    """

    def __init__(self, page: Page, groups: Groups | None, live: bool, read: Read | None) -> None:
        self.live, self.read = live, read
        self.results: dict[object, Any] = {}
        self.strokes = page.strokes if groups is None else [page.strokes[i] for each in groups for i in each]
        self.first_strokes = (
            np.arange(len(self.strokes)) if groups is None else starts_of(list(map(len, groups)))
        )

        self.stroke_sizes = np.array([len(stroke.points) for stroke in self.strokes])
        self.stroke_starts = starts_of(self.stroke_sizes)
        self.sizes = np.add.reduceat(self.stroke_sizes, self.first_strokes)
        self.starts = self.stroke_starts[self.first_strokes]
        self.ends = self.starts + self.sizes - 1

        # The published thresholds are sizes on the screen, so ink counts at the zoom it was drawn at.
        zooms = np.array([stroke.zoom for stroke in self.strokes])[self.first_strokes]
        self.scales: Floats = zooms * HIMETRIC_PER_MM / page.units_per_mm
        x, y = np.concatenate([stroke.points for stroke in self.strokes]).T
        self.page_points: Complexes = x + 1j * y
        offsets = self.page_points - np.repeat(self.page_points[self.starts], self.sizes)
        self.points: Complexes = offsets * np.repeat(self.scales, self.sizes)
        """In HIMETRIC, from the row's first point."""

        self.steps: Complexes = self.changes(self.points)
        self.distances: Floats = np.abs(self.steps)

    def changes(self, values: NDArray[Any]) -> NDArray[Any]:
        """Each sample's value less the one before it; 0 where a stroke starts."""
        changes = np.diff(values, prepend=values[:1])
        changes[self.stroke_starts] = 0
        return changes

    def channel(self, name: str) -> Floats:
        """`t` or `pressure` for each sample; NaN in a stroke that has none."""
        channels = ((getattr(stroke, name), len(stroke.points)) for stroke in self.strokes)
        return np.concatenate([np.full(size, np.nan) if each is None else each for each, size in channels])

    def sum(self, values: NDArray[Any]) -> Floats:
        return np.add.reduceat(values, self.starts, dtype=np.float64)

    def max(self, values: Floats) -> Floats:
        return np.maximum.reduceat(values, self.starts)

    def min(self, values: Floats) -> Floats:
        return np.minimum.reduceat(values, self.starts)


def shared(work: Callable[[Batch], Shared]) -> Callable[[Batch], Shared]:
    """Work that several features need is done once for a batch, when the first of them asks."""

    @wraps(work)
    def once(batch: Batch) -> Shared:
        if work not in batch.results:
            batch.results[work] = work(batch)
        return cast(Shared, batch.results[work])

    return once


def starts_of(sizes: Sequence[int] | Ints) -> Ints:
    """Where each run begins, when runs of these sizes are laid end to end."""
    return np.cumsum(sizes, dtype=np.intp) - np.asarray(sizes, dtype=np.intp)


def per_length(values: Floats, lengths: Floats) -> Floats:
    return values / np.maximum(lengths, LEAST_LENGTH)
