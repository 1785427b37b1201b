"""Ink in memory. `strokewise.formats` checks it on the way in, so the rest may trust it."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Json = dict[str, Any]
Label = Literal["text", "shape"]

CSS_UNITS_PER_MM = 96 / 25.4


class InkError(ValueError):
    """Input that cannot be used. The message is one line for the user: the place and the cause."""


@dataclass(eq=False, slots=True)
class Stroke:
    """One or more finite samples between pen-down and pen-up.

    Strokes compare by identity, and caches rely on it: to move one, make a new one.
    """

    id: int
    points: Floats
    """Shape (samples, 2), with y pointing down."""
    t: Floats | None = None
    pressure: Floats | None = None
    zoom: float = 1.0
    label: Label | None = None
    predicted: Label | None = None
    p_text: float | None = None
    extra: Json = field(default_factory=dict)
    """Every other key of the file's stroke, such as `tilt_x`, `pointer` and `confirmed`."""


@dataclass(eq=False, slots=True)
class Page:
    """Strokes in drawing order. `symbols` is what a person said, `recognised` what the program says."""

    strokes: list[Stroke] = field(default_factory=list)
    units_per_mm: float = CSS_UNITS_PER_MM
    meta: Json = field(default_factory=dict)
    symbols: list[Json] = field(default_factory=list)
    recognised: list[Json] = field(default_factory=list)
    extra: Json = field(default_factory=dict)
    """Every other key of the file's page."""
