"""The thesis's dataset as CSV: a row for each stroke, with table 19's columns and the 46 features."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from strokewise.features.thesis import FEATURES, Read, stroke_values
from strokewise.ink import Page
from strokewise.study.tables import format_table

ABOUT = ("page", "diagram", "person", "stroke_id", "type", "stroke_name", "previous_id", "next_id")
HEADER = (*ABOUT, *(feature.name for feature in FEATURES))

_FORMULA_STARTS = ("=", "+", "-", "@")


def describe_features() -> str:
    """The table of docs/features.md."""
    rows = (
        (
            each.number,
            f"`{each.name}`",
            each.title,
            each.category,
            each.unit,
            ", ".join(each.needs),
            each.description,
        )
        for each in FEATURES
    )
    return format_table(("#", "column", "feature", "category", "unit", "needs", "definition"), rows)


def csv_header() -> bytes:
    return _csv([HEADER])


def csv_rows(page: Page, page_name: str, read: Read | None = None) -> bytes:
    """`page_name` serves where the page has no id. A missing value is an empty cell."""
    about_page = page.meta.get("id", page_name), page.meta.get("diagram"), page.meta.get("writer")
    named = [_inert(value) for value in about_page]
    kinds = {
        stroke: symbol["kind"]
        for symbol in page.symbols
        if symbol.get("kind")
        for stroke in symbol["strokes"]
    }
    ids = [None, *(stroke.id for stroke in page.strokes), None]
    return _csv(
        [
            *(*named, stroke.id, stroke.label, _inert(kinds.get(stroke.id)), ids[place], ids[place + 2]),
            # Adding zero turns -0.0 into 0.0.
            *(f"{value + 0.0:.10g}" if isinstance(value, float) else _inert(value) for value in values),
        ]
        for place, (stroke, values) in enumerate(
            zip(page.strokes, stroke_values(page, read=read), strict=True)
        )
    )


def _inert(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets a quote in front, which marks it as text."""
    if value is None:
        return ""
    text = str(value)
    # Spreadsheets skip leading blanks, and some take full-width signs for plain ones.
    runs = text.startswith(("\t", "\r")) or unicodedata.normalize("NFKC", text).lstrip().startswith(
        _FORMULA_STARTS
    )
    return f"'{text}" if runs else text


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")
