"""What has been put on a sheet, and how it becomes a page."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.random import Generator

from strokewise.ink import CSS_UNITS_PER_MM, Floats, Json, Label, Page, Stroke
from strokewise.ink.geometry import bounds
from strokewise.study.sketches.hand import Hand

MARGIN_MM = 10.0
PAUSE_WITHIN_MS = {"text": 90.0, "shape": 190.0}
PAUSE_BETWEEN_MS = 520.0
"""Before a new symbol, the writer also thinks."""
TRAVEL_MS_PER_MM = 7.0


@dataclass(eq=False)
class Mark:
    """One symbol. Each stroke has the columns x and y in millimetres, time, and perhaps pressure."""

    kind: str
    strokes: list[Floats]
    details: Json = field(default_factory=dict)
    """The symbol's other keys. Those that mean another symbol (`from`, `to`, `owner`) hold its mark."""
    timed: bool = False
    """Whether the strokes' times are on one clock already, pauses included."""

    @cached_property
    def bounds(self) -> Floats:
        return bounds(np.vstack([stroke[:, :2] for stroke in self.strokes]))

    @property
    def centre(self) -> Floats:
        return (self.bounds[:2] + self.bounds[2:]) / 2

    @property
    def size(self) -> Floats:
        return self.bounds[2:] - self.bounds[:2]


def to_page(marks: list[Mark], hand: Hand, rng: Generator) -> Page:
    """The marks drawn in this order, as labelled ink in CSS pixels near the origin."""
    if not marks:
        return Page()
    origin = np.min([mark.bounds[:2] for mark in marks], axis=0) - MARGIN_MM
    strokes: list[Stroke] = []
    ids: dict[Mark, list[int]] = {}
    clock, pen = 0.0, marks[0].strokes[0][0, :2]
    for mark in marks:
        label: Label = "text" if mark.kind == "text" else "shape"
        ids[mark] = list(range(len(strokes), len(strokes) + len(mark.strokes)))
        shift = 0.0
        for index, samples in enumerate(mark.strokes):
            if strokes and not (index and mark.timed):
                pause = PAUSE_WITHIN_MS[label] if index else PAUSE_BETWEEN_MS
                pause += TRAVEL_MS_PER_MM * np.hypot(*(samples[0, :2] - pen))
                clock += pause * rng.lognormal(0, 0.35) / hand.pace
            if not (index and mark.timed):
                shift = clock - samples[0, 2]
            times = (samples[:, 2] + shift).round()
            points = ((samples[:, :2] - origin) * CSS_UNITS_PER_MM).round(2)
            pressure = samples[:, 3].round(3) if samples.shape[1] > 3 else None
            strokes.append(Stroke(len(strokes), points, times, pressure, label=label))
            clock, pen = times[-1], samples[-1, :2]
    symbols = [
        {"kind": mark.kind, "strokes": ids[mark]}
        | {key: ids[value][0] if isinstance(value, Mark) else value for key, value in mark.details.items()}
        for mark in marks
    ]
    return Page(strokes, symbols=symbols)
