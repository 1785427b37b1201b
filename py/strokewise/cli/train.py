"""`strokewise train`. Each method is a module with `add_arguments(parser)` and `train(pages, args)`."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from tqdm import tqdm

from strokewise.formats import atomic_output, read_pages
from strokewise.ink import InkError
from strokewise.ink.models import dump_model
from strokewise.study.provenance import describe, merge

METHODS = {
    "boosted": "strokewise.study.divider.boosted",
    "cart": "strokewise.study.thesis.cart",
    "rubine": "strokewise.study.thesis.rubine",
    "symbols": "strokewise.study.diagram.train",
    "reader": "strokewise.study.reader.train",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILES", help="labelled ink")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL", help="the file to write")
    parser.add_argument("--seed", type=int, default=0, help="(default: %(default)s)")
    early = ArgumentParser(prog=parser.prog, add_help=False)
    for each in (parser, early):
        each.add_argument(
            "--method",
            choices=METHODS,
            default="boosted",
            help="(default: %(default)s); give it with --help to see that method's own options",
        )
    method = early.parse_known_args(parser.get_default("arguments"))[0].method
    import_module(METHODS[method]).add_arguments(parser)


def run(args: Namespace) -> None:
    if args.seed < 0:
        raise InkError(f"--seed must be 0 or more, not {args.seed}")
    if args.output.resolve() in {path.resolve() for path in args.files}:
        raise InkError(f"{args.output}: the model would replace the ink that it is trained on")
    # Opened first, so that a path that cannot be written fails before the training and not after it.
    with atomic_output(args.output) as output:
        files = tqdm(args.files, "reading", leave=False, disable=None)
        pages = [page for path in files for page in read_pages(path)]
        model = import_module(METHODS[args.method]).train(pages, args)
        inherited = [model["trained_on"]] if "trained_on" in model else []
        output.write(dump_model(model | {"trained_on": merge(describe(pages, args.files), *inherited)}))
