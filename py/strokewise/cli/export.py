"""`strokewise export`: the tidy diagram, with a person's corrections, in another program's format."""

import sys
from argparse import ArgumentParser, Namespace

from strokewise.cli.paging import add_paging_arguments, outputs
from strokewise.diagram import DOMAINS, tidy
from strokewise.diagram.clean import Diagram
from strokewise.export import EXTENSIONS, export_pages, take_guesses
from strokewise.formats import atomic_output
from strokewise.ink import Page


def add_arguments(parser: ArgumentParser) -> None:
    add_paging_arguments(parser, EXTENSIONS)
    parser.add_argument(
        "--domain",
        choices=DOMAINS,
        help="the kind of diagram (default: form for .html, else the one saved with the sketch, else graph)",
    )
    parser.add_argument(
        "--guess", action="store_true", help="set labels as type even where the reader is unsure of them"
    )


def run(args: Namespace) -> None:
    for name, pages in outputs(args):
        exported = export_pages(pages, name, lambda page: _diagram(page, args))
        with atomic_output(name) as stream:
            stream.write(exported.data)
        for note in exported.notes:
            print(f"{name}: {note}", file=sys.stderr)


def _diagram(page: Page, args: Namespace) -> Diagram:
    saved = next((name for name in DOMAINS if name == page.meta.get("domain")), "graph")
    diagram = tidy(page, args.domain or ("form" if args.output.lower().endswith(".html") else saved))
    if args.guess:
        take_guesses(diagram)
    return diagram
