"""`strokewise convert`: ink from one format to another."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from strokewise.cli.paging import add_paging_arguments, outputs
from strokewise.formats import write_pages
from strokewise.formats.writing import WRITABLE
from strokewise.ink import Page


def add_arguments(parser: ArgumentParser) -> None:
    add_paging_arguments(parser, WRITABLE)


def run(args: Namespace) -> None:
    for name, pages in outputs(args):
        write_pages(map(_with_classes, pages) if name.lower().endswith(".svg") else pages, name)


def _with_classes(page: Page) -> Page:
    """SVG layers need a class for every stroke, so the default divider gives those that are missing."""
    if all(stroke.label or stroke.predicted for stroke in page.strokes):
        return page
    from strokewise.divide import divide

    pairs = zip(page.strokes, divide(page).strokes, strict=True)
    return replace(page, strokes=[known if known.predicted else guessed for known, guessed in pairs])
