"""All the text of a diagram, a label to a line, in reading order."""

from strokewise.export.artwork import Artwork, labels_of
from strokewise.export.notes import UNREAD, note_unread
from strokewise.export.rows import in_rows


def write(art: Artwork, notes: list[str]) -> str:
    labels = labels_of(art)
    note_unread(notes, labels)
    return "".join(
        f"{label.text or UNREAD}\n" for row in in_rows(labels, lambda label: label.box) for label in row
    )
