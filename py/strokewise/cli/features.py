"""`strokewise features`: the thesis's features as CSV, a row for each stroke."""

import argparse
import sys
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from tqdm import tqdm

from strokewise.divide.thesis.tree_divider import reader
from strokewise.formats import atomic_output, read_pages
from strokewise.ink import InkError, Page
from strokewise.study.parallel import map_in_order
from strokewise.study.thesis.feature_csv import csv_header, csv_rows, describe_features


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILES", help="ink, in any format")
    parser.add_argument("-o", "--output", type=Path, metavar="CSV", help="default: standard output")
    parser.add_argument("--reader", action="store_true", help="fill in features 45 and 46, which is slow")
    parser.add_argument("--list", action="store_true", help="describe the features, and measure nothing")


def run(args: argparse.Namespace) -> None:
    if args.list:
        print(describe_features())
        return
    if not args.files:
        raise InkError("name at least one file of ink, or use --list")
    if args.output and args.output.resolve() in {path.resolve() for path in args.files}:
        raise InkError(f"{args.output}: the CSV would replace the ink that it measures")
    pages = (
        (f"{path.name}#{number}", page)
        for path in args.files
        for number, page in enumerate(read_pages(path), 1)
    )
    with atomic_output(args.output) if args.output else nullcontext(sys.stdout.buffer) as output:
        output.write(csv_header())
        rows = map_in_order(partial(_rows, args.reader), pages)
        output.writelines(tqdm(rows, unit=" pages", leave=False, disable=None if args.output else True))


def _rows(with_reader: bool, named_page: tuple[str, Page]) -> bytes:
    name, page = named_page
    try:
        return csv_rows(page, name, reader() if with_reader else None)
    except InkError as error:
        raise InkError(f"{name}: {error}") from error
