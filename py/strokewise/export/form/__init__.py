"""A sketched form as a working HTML page."""

from strokewise.export.artwork import Artwork
from strokewise.export.form.layout import lay_out
from strokewise.export.form.markup import Writer
from strokewise.export.notes import note_on
from strokewise.ink import InkError


def write(art: Artwork, notes: list[str]) -> str:
    if art.domain != "form":
        raise InkError(f'an HTML form needs the domain "form", not "{art.domain}"')
    note_on(notes, len(art.connectors), "connector", "had no place in the form.")
    return Writer(notes).page(lay_out(art))
