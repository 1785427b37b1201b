"""`strokewise divide`."""

from argparse import ArgumentParser, Namespace
from functools import cache, partial
from pathlib import Path

from tqdm import tqdm

from strokewise.divide import DIVIDERS, divide, load_divider
from strokewise.divide.grouping import GROUPINGS
from strokewise.formats import Unparsed, encode_page, read_unparsed, write_encoded
from strokewise.formats.checks import within
from strokewise.study.parallel import map_in_order


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="IN", help="an ink file")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="the ink file to write"
    )
    parser.add_argument("--divider", default="default", help=f"{', '.join(DIVIDERS)}, or a model file")
    parser.add_argument("--grouping", default="single", choices=GROUPINGS, help="strokes that share a class")
    parser.add_argument("--live", action="store_true", help="give each stroke its answer at its own pen-up")


def run(args: Namespace) -> None:
    _loaded(args.divider)
    work = partial(_divide_page, args.divider, args.grouping, args.live)
    pages = map_in_order(work, read_unparsed(args.input))
    write_encoded(tqdm(pages, unit=" pages", delay=1, leave=False, disable=None), args.output)


_loaded = cache(load_divider)
"""Once in each worker."""


def _divide_page(divider: str, grouping: str, live: bool, unparsed: Unparsed) -> bytes:
    page = unparsed.parse()
    with within(unparsed.place):
        return encode_page(divide(page, _loaded(divider), grouping, live))
