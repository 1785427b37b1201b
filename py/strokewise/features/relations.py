"""How a stroke stands to each of its neighbours: size, line of writing, containment, contact and pause."""

import numpy as np

from strokewise.features.neighbours import IN_ORDER, NEAREST, NOBODY
from strokewise.features.traces import OUTLINE_SEGMENTS, Complexes, Traces
from strokewise.ink import Floats, Ints

_CONTACT = (
    "start to ink",
    "middle to ink",
    "end to ink",
    "start meets a tip",
    "end meets a tip",
    "crossing",
)
RELATIONS = (
    "place in order",
    "next in order",
    "near in space",
    "drawn later",
    "timed",
    "pause",
    "size ratio",
    "width ratio",
    "height ratio",
    "offset across",
    "offset down",
    "gap across",
    "gap down",
    "left edges",
    "right edges",
    "top edges",
    "bottom edges",
    "lies inside",
    "encloses",
    "pen's move across",
    "pen's move down",
    "nearest ends",
    "parallel",
    "mirrored",
    *(f"own {name}" for name in _CONTACT),
    *(f"other's {name}" for name in _CONTACT),
)
"""The names of `measure_relations`' columns. Each is scaled to be of the order of one."""

PAUSE_MS = (30, 3000)
"""Real ink has strokes that overlap in time and pauses of days. Outside this range a pause says no more."""

_CLOSENESS_IN_ORDER = np.concatenate((1 / IN_ORDER, np.zeros(NEAREST)))
_TINY = 1e-9


def measure_relations(traces: Traces, rows: Ints, neighbours: Ints) -> Floats:
    """Shape (rows, neighbours, `RELATIONS`). Where there is nobody, the values mean nothing."""
    others = np.where(neighbours == NOBODY, rows[:, None], neighbours)
    own, other = traces[rows[:, None]], traces[others]
    later = others > rows[:, None]
    scale = np.sqrt(own["size"] * other["size"])
    smaller = np.minimum(own["size"], other["size"])

    pause = np.where(later, other["began"] - own["ended"], own["began"] - other["ended"])
    timed = pause == pause

    own_extent, other_extent = own["high"] - own["low"], other["high"] - other["low"]
    low_edges, high_edges = other["low"] - own["low"], other["high"] - own["high"]
    offset = (low_edges + high_edges) / 2
    gap_across = abs(offset.real) - (own_extent + other_extent).real / 2
    gap_down = abs(offset.imag) - (own_extent + other_extent).imag / 2
    margins = np.stack((low_edges.real, low_edges.imag, -high_edges.real, -high_edges.imag))

    own_ends, other_ends = own["outline"][..., ::OUTLINE_SEGMENTS], other["outline"][..., ::OUTLINE_SEGMENTS]
    move = np.where(later, other_ends[..., 0] - own_ends[..., 1], own_ends[..., 0] - other_ends[..., 1])
    between_ends = abs(own_ends[..., :, None] - other_ends[..., None, :]).min(axis=(2, 3))
    own_chord = (own_ends[..., 1] - own_ends[..., 0]) / own["size"]
    other_chord = (other_ends[..., 1] - other_ends[..., 0]) / other["size"]

    columns = (
        _CLOSENESS_IN_ORDER,
        abs(_CLOSENESS_IN_ORDER) == 1,
        _CLOSENESS_IN_ORDER == 0,
        later,
        timed,
        np.where(timed, np.log(pause.clip(*PAUSE_MS) / 500), 0),
        np.log(other["size"] / own["size"]),
        np.log((other_extent.real + scale / 10) / (own_extent.real + scale / 10)),
        np.log((other_extent.imag + scale / 10) / (own_extent.imag + scale / 10)),
        *np.arcsinh(2 * np.stack((offset.real, offset.imag)) / scale),
        *np.arcsinh(4 * np.stack((gap_across, gap_down)) / scale) / 2,
        *np.arcsinh(6 * margins[[0, 2, 1, 3]] / scale) / 2,
        *np.tanh(2 * np.stack((-margins.max(axis=0), margins.min(axis=0))) / smaller + 0.5),
        *np.arcsinh(2 * np.stack((move.real, move.imag)) / scale),
        np.log(between_ends / smaller + 0.05),
        (own_chord * other_chord.conj()).real,
        (own_chord * other_chord).real,
        *_contact(own["outline"], other["outline"], smaller),
        *_contact(other["outline"], own["outline"], smaller),
    )
    relations = np.empty((*others.shape, len(RELATIONS)))
    for index, column in enumerate(columns):
        relations[..., index] = column
    return relations


def _contact(outline: Complexes, target: Complexes, scale: Floats) -> tuple[Floats, ...]:
    """The `_CONTACT` measures of the start, middle and end of `outline` against the ink of `target`."""
    probes = outline[..., :: OUTLINE_SEGMENTS // 2]
    starts = target[..., None, :-1]
    segments = target[..., None, 1:] - starts
    from_starts = probes[..., None] - starts
    along = (from_starts * (segments.conj() / (abs(segments) ** 2 + _TINY))).real.clip(0, 1)
    from_segments = (from_starts - along * segments).reshape(-1, OUTLINE_SEGMENTS)
    # Rounded, so that the last bit of a float does not choose between segments that are equally near.
    nearest = abs(from_segments).astype(np.float32).argmin(axis=1)
    from_ink = from_segments[np.arange(len(nearest)), nearest].reshape(*scale.shape, -1) / scale[..., None]

    to_ink = np.log(abs(from_ink) + 0.05).transpose(2, 0, 1)
    ends = probes[..., ::2]
    to_tips = np.minimum(abs(ends - target[..., :1]), abs(ends - target[..., -1:])) / scale[..., None]
    start, end = from_ink[..., 0], from_ink[..., 2]
    opposite_sides = -(start * end.conj()).real / (abs(start * end) + 0.01)
    return (*to_ink, *np.log(to_tips + 0.05).transpose(2, 0, 1), opposite_sides)
