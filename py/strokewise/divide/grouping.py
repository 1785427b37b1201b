"""The thesis's ways to group strokes before dividing them (6.5), so that a group shares one class."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from strokewise.ink import InkError, Ints, Page

GROUPINGS = ("single", "intersecting", "close")

CLOSE_MM = 1.5
"""Ends this near are close: the gap left at the corner of a quick box. The thesis gives no figure."""


def group_strokes(page: Page, grouping: str) -> list[list[int]]:
    """Positions of strokes, in drawing order within each group, and groups in order of their first."""
    if grouping not in GROUPINGS:
        raise InkError(f"no grouping is called {grouping!r}: choose from {', '.join(GROUPINGS)}")
    count = len(page.strokes)
    leaders = np.arange(count)
    if grouping != "single":
        # Imported here because the default divider, which must start quickly, seldom groups.
        from strokewise.features.thesis.crossings import crossings

        for a, b in chain(crossings(page.strokes), _close_ends(page) if grouping == "close" else ()):
            leaders = _join(leaders, a, b)
    groups: dict[int, list[int]] = {}
    for position, leader in enumerate(leaders.tolist()):
        groups.setdefault(leader, []).append(position)
    return list(groups.values())


def _close_ends(page: Page) -> Iterator[tuple[Ints, Ints]]:
    from strokewise.ink.overlaps import overlapping_pairs

    ends = np.array([stroke.points[end] for stroke in page.strokes for end in (0, -1)]).reshape(-1, 2)
    radii = np.repeat([CLOSE_MM / 2 * page.units_per_mm / stroke.zoom for stroke in page.strokes], 2)
    for a, b in overlapping_pairs(np.hstack((ends - radii[:, None], ends + radii[:, None]))):
        close = np.hypot(*(ends[a] - ends[b]).T) <= radii[a] + radii[b]
        yield a[close] // 2, b[close] // 2


def _join(leaders: Ints, a: Ints, b: Ints) -> Ints:
    """Union-find for many pairs at once. A stroke's leader is the first stroke of its group."""
    while (apart := leaders[a] != leaders[b]).any():
        a, b = leaders[a[apart]], leaders[b[apart]]
        np.minimum.at(leaders, np.maximum(a, b), np.minimum(a, b))
        while (leaders[leaders] != leaders).any():
            leaders = leaders[leaders]
    return leaders
