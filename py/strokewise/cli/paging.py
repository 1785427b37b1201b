"""Which pages of the input go to which output file, for the commands that write formats of one page."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from strokewise.formats import read_pages
from strokewise.formats.reading import READABLE
from strokewise.ink import InkError, Page

PAGE_NUMBER = "{page}"


def add_paging_arguments(parser: ArgumentParser, extensions: Iterable[str]) -> None:
    parser.add_argument("input", type=Path, metavar="IN", help=", ".join(READABLE))
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help=f"{', '.join(extensions)}; with {PAGE_NUMBER} in the name, one file a page",
    )
    parser.add_argument("--page", type=int, metavar="N", help="take only this page, counting from 1")


def outputs(args: Namespace) -> Iterator[tuple[str, Iterable[Page]]]:
    """Each output file's name and its pages. Afterwards, says what was left out of the input."""
    notes: list[str] = []
    numbered: Iterable[tuple[int, Page]] = enumerate(read_pages(args.input, notes), 1)
    if args.page is not None:
        numbered = [_only(numbered, args.page, args.input)]
    if PAGE_NUMBER in args.output:
        yield from ((args.output.replace(PAGE_NUMBER, str(number)), [page]) for number, page in numbered)
    else:
        yield args.output, (page for _, page in numbered)
    for note in notes:
        print(f"{args.input}: {note}", file=sys.stderr)


def _only(numbered: Iterable[tuple[int, Page]], wanted: int, path: Path) -> tuple[int, Page]:
    number = 0
    for number, page in numbered:
        if number == wanted:
            return number, page
    raise InkError(f"{path}: there is no page {wanted}; its pages are 1 to {number}")
