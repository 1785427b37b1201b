"""Telling the user what a format could not hold."""

from collections.abc import Iterable

from strokewise.diagram.clean import Label

UNREAD = "[handwriting]"


def note_on(notes: list[str], count: int, thing: str, what_happened: str) -> None:
    if count:
        notes.append(f"{count:,} {thing}{'s' * (count != 1)} {what_happened}")


def note_unread(notes: list[str], labels: Iterable[Label]) -> None:
    unread = sum(label.text is None for label in labels)
    note_on(notes, unread, "label", f"could not be read with confidence, and became {UNREAD}.")
