"""Where strokes cross or touch themselves and one another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from strokewise.features.thesis.batch import Batch, Flags, shared
from strokewise.ink import Floats, Ints, Stroke
from strokewise.ink.overlaps import overlapping_pairs


class Contacts(NamedTuple):
    with_itself: Floats
    with_others: Floats
    other_strokes: Floats


def crossings(strokes: Sequence[Stroke]) -> Iterator[tuple[Ints, Ints]]:
    """Batches of (earlier, later) positions: the two strokes of each crossing, which may be the same.

    A segment owns its start and not its end, unless it ends the stroke, so a crossing exactly at a
    sample counts once. Segments that lie along each other do not cross, and a dot crosses nothing.
    """
    if not strokes:
        return
    points = np.concatenate([stroke.points for stroke in strokes])
    owners = np.repeat(np.arange(len(strokes)), [len(stroke.points) for stroke in strokes])
    moves = np.flatnonzero((owners[1:] == owners[:-1]) & (points[1:] != points[:-1]).any(axis=1))
    starts, ends, owners = points[moves], points[moves + 1], owners[moves]
    is_last = np.append(owners[1:] != owners[:-1], True)
    x0, y0, x1, y1 = np.vstack((starts.T, ends.T))
    dx, dy = x1 - x0, y1 - y0

    def reaches(segment: Ints, line: Ints) -> Flags:
        x, y, across, down = x0[line], y0[line], dx[line], dy[line]
        before = np.sign((x0[segment] - x) * down - (y0[segment] - y) * across)
        after = np.sign((x1[segment] - x) * down - (y1[segment] - y) * across)
        met: Flags = (before != after) & ((after != 0) | is_last[segment])
        return met

    for a, b in overlapping_pairs(np.hstack((np.minimum(starts, ends), np.maximum(starts, ends)))):
        kept = reaches(a, b)
        a, b = a[kept], b[kept]
        kept = reaches(b, a)
        yield owners[a[kept]], owners[b[kept]]


def distinct_pairs(earlier: Ints, later: Ints, count: int) -> Ints:
    """One number, earlier * count + later, for each pair of different strokes."""
    return np.unique((earlier * count + later)[earlier != later])


@shared
def contacts(batch: Batch) -> Contacts:
    count = len(batch.strokes)

    def tally(earlier: Ints, later: Ints) -> Ints:
        # At its own pen-up, a stroke has not yet met the later one.
        return np.bincount(later if batch.live else np.concatenate((earlier, later)), minlength=count)

    with_itself, with_others = np.zeros((2, count))
    pairs = [np.empty(0, np.intp)]
    for earlier, later in crossings(batch.strokes):
        same = earlier == later
        with_itself += np.bincount(later[same], minlength=count)
        with_others += tally(earlier[~same], later[~same])
        pairs.append(distinct_pairs(earlier, later, count))
    other_strokes = tally(*np.divmod(np.unique(np.concatenate(pairs)), count)).astype(float)
    return Contacts(*np.add.reduceat([with_itself, with_others, other_strokes], batch.first_strokes, axis=1))
