"""Ink files in and out. Everything read is checked here, so other packages may trust a `Page`.

The browser imports this before the first colour, so XML and gzip are imported only when a file needs them.
"""

from strokewise.formats.atomic import atomic_output
from strokewise.formats.native import (
    Unparsed,
    encode_page,
    page_from_json,
    page_to_json,
    stroke_from_json,
    stroke_to_json,
)
from strokewise.formats.reading import parse_pages, read_pages, read_unparsed
from strokewise.formats.writing import dump_pages, write_encoded, write_pages

__all__ = [
    "Unparsed",
    "atomic_output",
    "dump_pages",
    "encode_page",
    "page_from_json",
    "page_to_json",
    "parse_pages",
    "read_pages",
    "read_unparsed",
    "stroke_from_json",
    "stroke_to_json",
    "write_encoded",
    "write_pages",
]
