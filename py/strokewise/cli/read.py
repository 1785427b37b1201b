"""`strokewise read`: take each page as writing, and print one line a page."""

import argparse
import json
from pathlib import Path

from strokewise.formats import read_pages
from strokewise.read import load_reader


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="IN", help="an ink file")
    parser.add_argument(
        "--reader", type=Path, metavar="MODEL", help="a reader model file, in place of the shipped one"
    )
    parser.add_argument("--no-language", action="store_true", help="do not favour English words")
    parser.add_argument(
        "--json", action="store_true", help="print each page's whole reading, with its confidence"
    )


def run(args: argparse.Namespace) -> None:
    reader = load_reader(args.reader, use_language=not args.no_language)
    for page in read_pages(args.input):
        reading = reader.read(page.strokes)
        print(json.dumps(reading._asdict()) if args.json else reading.text)
