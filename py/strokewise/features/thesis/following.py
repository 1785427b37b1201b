"""Features kept up to date as a page is edited, by measuring again only what an edit can change."""

from collections.abc import Sequence

import numpy as np

from strokewise.features.thesis.batch import Flags, Read
from strokewise.features.thesis.crossings import crossings
from strokewise.features.thesis.measuring import measure_strokes, needs_of, touching
from strokewise.ink import Floats, Page, Steps, Stroke
from strokewise.ink.overlaps import stroke_boxes

STROKES_A_STEP = 200
"""Few enough that a newly drawn stroke does not wait long behind a large page that is opening."""
_NEW = -2
"""In place of a former position. It is not -1, which is the position before the first."""


class FollowedFeatures:
    def __init__(self, names: Sequence[str], *, substitute: bool = False, read: Read | None = None) -> None:
        self._names, self._substitute, self._read = names, substitute, read
        self._needs = needs_of(names)
        self._units_per_mm = 0.0
        self._positions: dict[Stroke, int] = {}
        self._table = np.empty((0, len(names)))

    def update(self, page: Page) -> Steps[Floats]:
        """What `measure` gives for the page as it is now. An abandoned update changes nothing."""
        known = self._positions if page.units_per_mm == self._units_per_mm else {}
        positions = {stroke: position for position, stroke in enumerate(page.strokes)}
        former = np.array([known.get(stroke, _NEW) for stroke in page.strokes], np.intp)
        stale = former == _NEW
        if "others" in self._needs and not stale.all():
            erased = [stroke for stroke in known if stroke not in positions]
            stale |= _crossed_by([page.strokes[row] for row in np.flatnonzero(stale)] + erased, page.strokes)
        if self._needs & {"last", "next"}:
            new_jumps = np.diff(former, prepend=-1, append=len(known)) != 1
            stale |= new_jumps[:-1] | new_jumps[1:]

        table = np.empty((len(former), len(self._names)))
        table[~stale] = self._table[former[~stale]]
        rows = np.flatnonzero(stale)
        # In parts, each search for crossings might take in most of a dense page again.
        size = max(len(rows), 1) if "others" in self._needs else STROKES_A_STEP
        for start in range(0, len(rows), size):
            yield start / len(rows)
            part = rows[start : start + size]
            table[part] = measure_strokes(
                page, part, self._names, substitute=self._substitute, read=self._read
            )
        self._units_per_mm, self._positions, self._table = page.units_per_mm, positions, table
        return table


def _crossed_by(changed: list[Stroke], strokes: list[Stroke]) -> Flags:
    near = np.flatnonzero(touching(stroke_boxes(strokes), stroke_boxes(changed)))
    crossed = np.zeros(len(strokes), bool)
    for earlier, later in crossings(changed + [strokes[row] for row in near]):
        crossed[near[later[(earlier < len(changed)) & (later >= len(changed))] - len(changed)]] = True
    return crossed
