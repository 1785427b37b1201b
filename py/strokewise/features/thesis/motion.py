"""How the pen moved: pressure, speed, and the jumps from one stroke to the next."""

from typing import NamedTuple

import numpy as np

from strokewise.features.thesis.batch import Batch, Flags, shared
from strokewise.ink import Floats

# Appendix A's test for a speed minimum, in shares of the stroke's longest step.
SMOOTHED_STEPS = 5
SLOW = 0.2
RECOVERY = 0.05

LEAST_PAUSE_MS = 1.0
"""Clocks tick in milliseconds, so no pause is known to be shorter. This keeps speeds finite."""


class Speeds(NamedTuple):
    most: Floats
    least: Floats
    mean: Floats


class Jump(NamedTuple):
    """The pen's move through the air between two rows. NaN where there is no other row."""

    distance: Floats
    time: Floats

    @property
    def speed(self) -> Floats:
        return self.distance / np.maximum(self.time, LEAST_PAUSE_MS)


@shared
def pressures(batch: Batch) -> Floats:
    return batch.channel("pressure")


@shared
def times(batch: Batch) -> Floats:
    return batch.channel("t")


def pressure_minima(batch: Batch) -> Floats:
    change = batch.changes(pressures(batch))
    return _only_where_known(batch, pressures(batch), _count_dips(batch, change < 0, change > 0))


def duration(batch: Batch) -> Floats:
    return np.maximum(times(batch)[batch.ends] - times(batch)[batch.starts], 0)


@shared
def speeds(batch: Batch) -> Speeds:
    """Over the steps in which the clock moved on; 0 if it never did."""
    elapsed = batch.changes(times(batch))
    timed = elapsed > 0
    speed = np.divide(batch.distances, elapsed, out=np.zeros(len(timed)), where=timed)
    most = batch.max(speed)
    least = np.minimum(batch.min(np.where(timed, speed, np.inf)), most)
    mean = batch.sum(speed) / np.maximum(batch.sum(timed), 1)
    return Speeds(*(_only_where_known(batch, times(batch), each) for each in (most, least, mean)))


def speed_minima(batch: Batch) -> Floats:
    """Appendix A takes the distance between samples for speed, so this needs no times."""
    distances = batch.distances.copy()
    # NaN spreads to every window that reaches over a stroke's start, and passes neither test.
    distances[batch.stroke_starts] = np.nan
    padded = np.concatenate((np.full(SMOOTHED_STEPS - 1, np.nan), distances))
    smooth = np.convolve(padded, np.ones(SMOOTHED_STEPS), "valid") / SMOOTHED_STEPS
    # The step that enters the window less the one that leaves: exactly 0 at a steady pace.
    change = (distances - np.roll(distances, SMOOTHED_STEPS)) / SMOOTHED_STEPS + 0 * smooth
    longest = np.repeat(batch.max(batch.distances), batch.sizes)
    return _count_dips(batch, (change < 0) & (smooth < SLOW * longest), change > RECOVERY * longest)


@shared
def from_last(batch: Batch) -> Jump:
    distance, time = _jumps(batch)
    return Jump(np.append(np.nan, distance) * batch.scales, np.append(np.nan, time))


@shared
def to_next(batch: Batch) -> Jump:
    if batch.live:
        return Jump(*np.full((2, len(batch.starts)), np.nan))
    distance, time = _jumps(batch)
    return Jump(np.append(distance, np.nan) * batch.scales, np.append(time, np.nan))


def _jumps(batch: Batch) -> tuple[Floats, Floats]:
    lifts, landings = batch.ends[:-1], batch.starts[1:]
    # Real recordings hold strokes that end after the next begins, and so do interleaved groups.
    pauses = np.maximum(times(batch)[landings] - times(batch)[lifts], 0)
    return np.abs(batch.page_points[landings] - batch.page_points[lifts]), pauses


def _count_dips(batch: Batch, falls: Flags, rises: Flags) -> Floats:
    """The rises that come straight after a fall in the same stroke, skipping samples that are neither."""
    notable = falls | rises
    notable[batch.stroke_starts] = True
    events = np.flatnonzero(notable)
    dips = np.zeros(len(rises), bool)
    dips[events[1:]] = falls[events[:-1]] & rises[events[1:]]
    return batch.sum(dips)


def _only_where_known(batch: Batch, channel: Floats, values: Floats) -> Floats:
    return np.where(np.isnan(batch.max(channel)), np.nan, values)
