"""The clean diagram as files that other programs open."""

from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import islice
from typing import NamedTuple

from strokewise.diagram.clean import Diagram, Label
from strokewise.export.artwork import make_artwork
from strokewise.formats.extensions import extension_of
from strokewise.ink import InkError, Page

# Each module has `write(art, notes) -> str`.
_ONE_PAGE = {
    ".svg": "svg",
    ".excalidraw": "excalidraw",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".dot": "dot",
    ".gv": "dot",
    ".html": "form",
    ".txt": "text",
}
# Each module has `write(artworks) -> bytes`.
_MANY_PAGES = {".drawio": "drawio", ".pptx": "pptx"}
EXTENSIONS = (*_ONE_PAGE, *_MANY_PAGES)


class Exported(NamedTuple):
    data: bytes
    notes: list[str]
    """A sentence for the user on each thing that the format could not hold."""


def export_diagram(diagram: Diagram, name: str) -> Exported:
    """The file called `name`. Its extension, which may stand alone, gives the format."""
    return _export([diagram], name)


def export_pages(pages: Iterable[Page], name: str, tidy: Callable[[Page], Diagram]) -> Exported:
    """A page or slide for each page. A name that will not do is refused before any page is tidied."""
    if extension_of(name, EXTENSIONS, "export") not in _MANY_PAGES:
        pages = list(islice(pages, 2))
        if len(pages) > 1:
            raise InkError(
                f"{name}: this kind of file holds one page, and there are several; pick one with --page N, "
                f"put {{page}} in the name, or export to {' or '.join(_MANY_PAGES)}"
            )
    return _export(map(tidy, pages), name)


def guessable(diagram: Diagram) -> list[Label]:
    """The labels that stay as ink only because the reader was unsure of its guess."""
    return [each for each in diagram.writing() if each.text is None and each.alternatives and not each.typed]


def take_guesses(diagram: Diagram) -> None:
    for label in guessable(diagram):
        label.text = label.alternatives[0]


def _export(diagrams: Iterable[Diagram], name: str) -> Exported:
    extension = extension_of(name, EXTENSIONS, "export")
    writer = import_module(f"{__name__}.{(_ONE_PAGE | _MANY_PAGES)[extension]}")
    artworks = list(map(make_artwork, diagrams))
    if not artworks:
        raise InkError(f"{name}: there is no page to export")
    notes: list[str] = []
    try:
        data = (
            writer.write(artworks) if extension in _MANY_PAGES else writer.write(artworks[0], notes).encode()
        )
    except RecursionError:
        raise InkError(f"{name}: the shapes are nested too deeply for this format") from None
    return Exported(data, notes)
