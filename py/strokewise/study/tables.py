"""Tables for the terminal. They are valid Markdown, so they paste into docs as they are."""

import math
import re
from collections.abc import Iterable, Sequence

Table = tuple[list[str], list[list[object]]]
"""A header and rows."""

_FIGURE = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?%?|-?")


def percent(share: float, digits: int = 1) -> str:
    """A share from 0 to 1, or a dash if it is a share of nothing (NaN)."""
    return "-" if math.isnan(share) else f"{share:.{digits}%}"


def holds_figures(cells: Iterable[object]) -> bool:
    """Whether a column reads best aligned to the right."""
    return all(_FIGURE.fullmatch(str(cell)) for cell in cells)


def format_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    columns = []
    for title, *cells in zip(*([_plain(cell) for cell in row] for row in (header, *rows)), strict=True):
        width = max(3, *map(len, (title, *cells)))
        justify, rule = (str.rjust, ":") if holds_figures(cells) else (str.ljust, "-")
        columns.append([justify(cell, width) for cell in (title, rule.rjust(width, "-"), *cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def _plain(cell: object) -> str:
    """Names come from users' files, and must neither break a row nor steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in str(cell)).replace("|", r"\|")
