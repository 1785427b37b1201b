"""`strokewise convert`: ink from one format to another."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from strokewise.formats import read_pages, write_pages
from strokewise.formats.reading import READABLE
from strokewise.formats.writing import WRITABLE
from strokewise.ink import InkError, Page

PAGE_NUMBER = "{page}"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="IN", help=", ".join(READABLE))
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help=f"{', '.join(WRITABLE)}; with {PAGE_NUMBER} in the name, one file a page",
    )
    parser.add_argument("--page", type=int, metavar="N", help="convert only this page, counting from 1")


def run(args: Namespace) -> None:
    notes: list[str] = []
    numbered: Iterator[tuple[int, Page]] = enumerate(read_pages(args.input, notes), 1)
    if args.page is not None:
        numbered = _only(numbered, args.page, args.input)
    if args.output.lower().endswith(".svg"):
        numbered = ((number, _with_classes(page)) for number, page in numbered)
    if PAGE_NUMBER in args.output:
        for number, page in numbered:
            write_pages([page], args.output.replace(PAGE_NUMBER, str(number)))
    else:
        write_pages((page for _, page in numbered), args.output)
    for note in notes:
        print(f"{args.input}: {note}", file=sys.stderr)


def _only(numbered: Iterator[tuple[int, Page]], wanted: int, path: Path) -> Iterator[tuple[int, Page]]:
    number = 0
    for number, page in numbered:
        if number == wanted:
            yield number, page
            return
    raise InkError(f"{path}: there is no page {wanted}; its pages are 1 to {number}")


def _with_classes(page: Page) -> Page:
    """SVG layers need a class for every stroke, so the default divider gives those that are missing."""
    if all(stroke.label or stroke.predicted for stroke in page.strokes):
        return page
    from strokewise.divide import divide

    pairs = zip(page.strokes, divide(page).strokes, strict=True)
    return replace(page, strokes=[known if known.predicted else guessed for known, guessed in pairs])
