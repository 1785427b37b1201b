"""Reading order."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from strokewise.diagram.clean import Box

Item = TypeVar("Item")


def in_rows(items: Iterable[Item], box_of: Callable[[Item], Box]) -> list[list[Item]]:
    """Rows from the top down, each from left to right.

    An item joins a row if its middle is level with the row's last item, or that item's middle with it.
    """
    rows: list[list[Item]] = []
    for item in sorted(items, key=lambda item: box_of(item).centre[1]):
        if rows and _level(box_of(rows[-1][-1]), box_of(item)):
            rows[-1].append(item)
        else:
            rows.append([item])
    return [sorted(row, key=lambda item: box_of(item).left) for row in rows]


def _level(upper: Box, lower: Box) -> bool:
    return lower.centre[1] <= upper.bottom or lower.top <= upper.centre[1]
