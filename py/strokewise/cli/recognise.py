"""`strokewise recognise`."""

from argparse import ArgumentParser, Namespace
from functools import cache, partial
from pathlib import Path

from tqdm import tqdm

from strokewise.diagram import DOMAINS, recognise
from strokewise.diagram.model import load_networks
from strokewise.divide import DIVIDERS, divide, load_divider
from strokewise.formats import Unparsed, encode_page, read_unparsed, write_encoded
from strokewise.formats.checks import within
from strokewise.study.parallel import map_in_order


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="IN", help="an ink file")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="the ink file to write"
    )
    parser.add_argument(
        "--domain", default="graph", choices=DOMAINS, help="the kind of diagram (default: %(default)s)"
    )
    parser.add_argument("--divider", default="default", help=f"{', '.join(DIVIDERS)}, or a model file")
    parser.add_argument("--model", type=Path, help="a model from `train --method symbols`, in place of ours")
    parser.add_argument("--no-read", dest="read", action="store_false", help="leave the labels without text")


def run(args: Namespace) -> None:
    _divider(args.divider)
    load_networks(args.model)
    work = partial(_recognise_page, args.divider, args.model, args.domain, args.read)
    pages = map_in_order(work, read_unparsed(args.input))
    write_encoded(tqdm(pages, unit=" pages", delay=1, leave=False, disable=None), args.output)


_divider = cache(load_divider)


def _recognise_page(divider: str, model: Path | None, domain: str, read: bool, unparsed: Unparsed) -> bytes:
    page = unparsed.parse()
    with within(unparsed.place):
        return encode_page(recognise(divide(page, _divider(divider)), domain, read, load_networks(model)))
