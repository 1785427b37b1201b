"""What a stroke looks like on its own. All but its size on screen is free of scale."""

import numpy as np

from strokewise.features.traces import PATH_SEGMENTS, Complexes, Traces
from strokewise.ink import Floats

TRAJECTORY_SEGMENTS = 48
TRAJECTORY_CHANNELS = 4

FORM = (
    "size on screen",
    "width against size",
    "height against size",
    "length against size",
    "travel across",
    "travel up and down",
    "fine detail",
    "straightness",
    "gap between ends",
    "end to the right of start",
    "end below start",
    "turning",
    "coarse turning",
    "net turning",
    "sharpest turn",
    "corners",
    "thickness",
    "roundness",
    "enclosed area",
    "level and upright travel",
)
"""The names of `measure_form`'s columns. Each is scaled to be of the order of one."""

_TINY = 1e-6


def measure_form(paths: Complexes, traces: Traces) -> tuple[Floats, Floats]:
    """Each stroke's `FORM` measures, and its trajectory as (x, y, dx, dy) a segment."""
    size = traces["size"]
    extent = (traces["high"] - traces["low"]) / size
    fine = (paths - (traces["low"] + traces["high"])[:, None] / 2) / size[:, None]
    path = fine[:, :: PATH_SEGMENTS // TRAJECTORY_SEGMENTS]
    fine_steps, steps = fine[:, 1:] - fine[:, :-1], path[:, 1:] - path[:, :-1]
    length = abs(fine_steps).sum(axis=1) + _TINY
    headings = steps * (TRAJECTORY_SEGMENTS / length[:, None])
    chord = path[:, -1] - path[:, 0]

    bends = headings[:, 1:] - headings[:, :-1]
    wide_bends = abs(headings[:, 3:] - headings[:, :-3])
    coarse_headings = headings.reshape(len(path), -1, 4).mean(axis=2)
    centred = path - path.mean(axis=1, keepdims=True)
    radii = abs(centred)
    spread = (radii**2).mean(axis=1) + _TINY
    squares = headings * headings

    columns = (
        np.log(size * traces["zoom"] / 10),
        2 * extent.real - 1,
        2 * extent.imag - 1,
        np.log(length + 0.5),
        np.log(abs(fine_steps.real).sum(axis=1) + 0.1),
        np.log(abs(fine_steps.imag).sum(axis=1) + 0.1),
        10 * (1 - abs(headings).mean(axis=1)),
        np.log(1.01 - abs(chord) / length) / 2,
        np.log(abs(chord) + 0.05),
        2 * chord.real,
        2 * chord.imag,
        np.log1p(abs(bends).sum(axis=1)) - 2,
        np.log(abs(coarse_headings[:, 1:] - coarse_headings[:, :-1]).sum(axis=1) + 0.3) - 1,
        np.arcsinh((headings[:, 1:] * headings[:, :-1].conj()).imag.sum(axis=1) / 2),
        wide_bends.max(axis=1) - 1,
        np.log1p(np.maximum(wide_bends - 0.8, 0).sum(axis=1)),
        np.log(1.002 - abs((centred * centred).mean(axis=1)) / spread) / 2 + 1,
        np.log(1.005 - radii.mean(axis=1) ** 2 / spread) + 2,
        4 * (centred[:, 1:] * centred[:, :-1].conj()).imag.sum(axis=1).clip(-1, 1),
        2 * (squares * squares).real.mean(axis=1),
    )
    middles = 2 * (path[:, 1:] + path[:, :-1])
    trajectory = np.stack((middles, headings), axis=2).view(np.float64)
    return np.stack(columns, axis=1), trajectory
