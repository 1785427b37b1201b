"""Strokes in the form that the default divider measures: evenly resampled, in millimetres.

Points are complex numbers, x + iy. Resampling by arc length hides the pen's sampling rate, and
pressure is not kept: both tell more about the device than about the ink.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strokewise.ink import Stroke
from strokewise.ink.geometry import resample

Complexes = NDArray[np.complex128]
Traces = NDArray[Any]
"""An array of `TRACE` records, one a stroke."""

PATH_SEGMENTS = 144
OUTLINE_SEGMENTS = 16
DOT_MM = 0.3
"""The size given to a dot, about the width of a pen's line, so that ratios of sizes stay finite."""

TRACE = np.dtype(
    [
        ("outline", np.complex128, OUTLINE_SEGMENTS + 1),
        ("low", np.complex128),
        ("high", np.complex128),
        ("size", np.float64),
        ("zoom", np.float64),
        ("began", np.float64),
        ("ended", np.float64),
    ]
)
"""A coarse outline, the box's corners and diagonal, and the times of pen-down and pen-up (or NaN)."""


def trace(strokes: Sequence[Stroke], units_per_mm: float) -> tuple[Complexes, Traces]:
    """Each stroke's fine path, for its own form, and its record, for its relations to others."""
    points = np.array([resample(stroke.points, PATH_SEGMENTS + 1) for stroke in strokes]) / units_per_mm
    paths = points.view(np.complex128)[..., 0]
    traces = np.empty(len(strokes), TRACE)
    traces["outline"] = paths[:, :: PATH_SEGMENTS // OUTLINE_SEGMENTS]
    traces["low"] = paths.real.min(axis=1) + 1j * paths.imag.min(axis=1)
    traces["high"] = paths.real.max(axis=1) + 1j * paths.imag.max(axis=1)
    traces["zoom"] = [stroke.zoom for stroke in strokes]
    traces["size"] = abs(traces["high"] - traces["low"]) + DOT_MM / traces["zoom"]
    traces["began"] = [np.nan if stroke.t is None else stroke.t[0] for stroke in strokes]
    traces["ended"] = [np.nan if stroke.t is None else stroke.t[-1] for stroke in strokes]
    return paths, traces
