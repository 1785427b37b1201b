"""All the text of a diagram, a label to a line, in reading order."""

from strokewise.export.artwork import Artwork
from strokewise.export.lettering import labels_of
from strokewise.export.notes import UNREAD, note_unread
from strokewise.read.layout import reading_order


def write(art: Artwork, notes: list[str]) -> str:
    labels = labels_of(art)
    note_unread(notes, labels)
    order = reading_order([label.box for label in labels])
    return "".join(f"{labels[index].text or UNREAD}\n" for index in order)
