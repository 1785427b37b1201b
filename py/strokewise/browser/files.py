"""Opening and saving files in the page."""

from strokewise.formats import dump_pages, page_from_json, page_to_json, parse_pages
from strokewise.formats.limits import MAX_OPEN_PAGES, MAX_OPEN_POINTS
from strokewise.ink import InkError, Json, Steps

# How many points make the progress bar half full: the number of pages is not known until the end.
_HALF_WAY_POINTS = 200_000


def open_file(_session: object, name: str, data: bytes) -> Steps[Json]:
    """Every page of a file in our JSON, and sentences on what was left out."""
    notes: list[str] = []
    pages: list[Json] = []
    points = 0
    for page in parse_pages(data, name, notes):
        points += sum(len(stroke.points) for stroke in page.strokes)
        if points > MAX_OPEN_POINTS or len(pages) == MAX_OPEN_PAGES:
            raise InkError(
                f"{name}: the page opens at most {MAX_OPEN_PAGES:,} pages and {MAX_OPEN_POINTS:,} points "
                "at once; take pages out of the file with `strokewise convert --page N`"
            )
        pages.append(page_to_json(page) | {"units_per_mm": page.units_per_mm})
        yield points / (points + _HALF_WAY_POINTS)
    return {"pages": pages, "notes": notes}


def save_file(_session: object, pages: list[Json], name: str) -> bytes:
    """The pages as a file in the format that `name` gives."""
    return dump_pages(map(page_from_json, pages), name)
