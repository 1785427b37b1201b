"""Features for a whole page, or for a few of its strokes. Only the features asked for are computed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from strokewise.features.thesis.batch import Batch, Flags, Groups, Read
from strokewise.features.thesis.definitions import NUMERIC, Need, readings
from strokewise.ink import Floats, Ints, Page
from strokewise.ink.overlaps import stroke_boxes

Value = float | str | None


def measure(
    page: Page,
    names: Sequence[str],
    *,
    groups: Groups | None = None,
    live: bool = False,
    substitute: bool = False,
    read: Read | None = None,
) -> Floats:
    """A row for each stroke, or for each of `groups`, and a column for each name. NaN is missing.

    `live` measures each stroke as at its own pen-up. `substitute` fills in for a last or next
    stroke that does not exist, as in the thesis's second analysis.
    """
    count = len(page.strokes if groups is None else groups)
    if not count or not names:
        return np.empty((count, len(names)))
    return _columns(Batch(page, groups, live, read), names, substitute)


def measure_strokes(
    page: Page, rows: Ints, names: Sequence[str], *, substitute: bool = False, read: Read | None = None
) -> Floats:
    """Those `rows` of `measure`, from only the strokes that they depend on."""
    needs = needs_of(names)
    involved = np.zeros(len(page.strokes), bool)
    if "others" in needs:
        boxes = stroke_boxes(page.strokes)
        involved = touching(boxes, boxes[rows])
    for offset in (-1, 0, 1) if needs & {"last", "next"} else (0,):
        involved[np.clip(rows + offset, 0, len(involved) - 1)] = True
    positions = np.flatnonzero(involved)
    part = replace(page, strokes=[page.strokes[position] for position in positions])
    return measure(part, names, substitute=substitute, read=read)[np.searchsorted(positions, rows)]


def stroke_values(page: Page, index: int | None = None, read: Read | None = None) -> list[list[Value]]:
    """All 46 `FEATURES` in order, None where missing: a row for each stroke, or just the one at `index`."""
    if not page.strokes:
        return []
    if index is None:
        batch = Batch(page, None, False, read)
        numbers, guesses = _columns(batch, list(NUMERIC), False), readings(batch)
    else:
        batch = Batch(page, [[index]], False, read)
        numbers, guesses = measure_strokes(page, np.array([index]), list(NUMERIC)), readings(batch)
        numbers[:, -1:] = _columns(batch, ["reader_confidence"], False)
    return [
        [*(None if value != value else value for value in row), guess.text if guess else None]
        for row, guess in zip(numbers.tolist(), guesses, strict=True)
    ]


def needs_of(names: Sequence[str]) -> set[Need]:
    return {need for name in names for need in NUMERIC[name].needs}


def touching(boxes: Floats, few: Floats) -> Flags:
    """Which `boxes` overlap any of the `few`."""
    found = np.zeros(len(boxes), bool)
    left, top, right, bottom = np.ascontiguousarray(boxes.T)
    for x0, y0, x1, y1 in few:
        found |= (left <= x1) & (top <= y1) & (right >= x0) & (bottom >= y0)
    return found


def _columns(batch: Batch, names: Sequence[str], substitute: bool) -> Floats:
    table = np.empty((len(batch.starts), len(names)))
    for column, name in zip(table.T, names, strict=True):
        feature = NUMERIC[name]
        assert feature.measure
        column[:] = feature.measure(batch)
        if substitute and feature.substitute is not None:
            column[0 if "last" in feature.needs else slice(0 if batch.live else -1, None)] = (
                feature.substitute
            )
    return table
