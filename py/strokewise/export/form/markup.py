"""The HTML of a laid-out form."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from strokewise.diagram.clean import Label
from strokewise.export.artwork import LINE_WIDTH, grown
from strokewise.export.figures import lines_of
from strokewise.export.form.layout import FIELDS, Item
from strokewise.export.form.template import PAGE
from strokewise.export.notes import UNREAD, note_on, note_unread
from strokewise.export.svg import ink_picture
from strokewise.export.typeset import TYPE_SIZE
from strokewise.formats.markup import escape

# A text box this many times as tall as the type takes several lines.
TEXTAREA_HEIGHT = 4.5 * TYPE_SIZE
# In CSS pixels. Narrower forms crowd their controls, and wider ones are hard to read.
NARROWEST, WIDEST = 360, 900
INPUT_TYPES = {"password": "password", "email": "email", "e-mail": "email", "phone": "tel"}
RESET_WORDS = ("reset", "clear", "cancel")
STAND_IN_OPTIONS = ["Option 1", "Option 2"]


class Writer:
    def __init__(self, notes: list[str]) -> None:
        self.notes = notes
        self.names: dict[Item, str] = {}
        self.uses: Counter[str] = Counter()
        self.fields: dict[Item | None, Item] = {}
        self.unread: list[Label] = []
        self.empty_lists = 0

    def page(self, form: Item) -> str:
        body = "".join(f"  {line}\n" for line in self.rows(form))
        note_unread(self.notes, self.unread)
        note_on(
            self.notes, self.empty_lists, "drop-down list", "had no writing inside, and got stand-in options."
        )
        width = min(max(form.box.width, NARROWEST), WIDEST)
        return PAGE.substitute(width=round(width), body=body)

    def rows(self, panel: Item) -> Iterator[str]:
        """Each item is as wide as the way to the next, so columns stay where they were drawn."""
        items = [item for row in panel.rows for item in row]
        if not items:
            return
        self.fields |= {item.caption: item for item in items if item.role in FIELDS}
        left = min(item.left for item in items)
        width = max(item.box.right for item in items) - left or 1
        for row in panel.rows:
            indent = 100 * (row[0].left - left) / width
            yield f'<div class="row" style="--indent: {indent:.0f}%">'
            for item, following in zip_longest(row, row[1:]):
                span = (following.left if following else item.box.right) - item.left
                share = min(int(100 * span / (width - row[0].left + left or 1)), 100)
                yield f'  <div style="--width: {share}%">'
                yield from (f"    {line}" for line in self.item(item))
                yield "  </div>"
            yield "</div>"

    def item(self, item: Item) -> Iterator[str]:
        writing = _writing(item.label)
        match item.role:
            case "panel":
                yield f"<fieldset><legend>{writing}</legend>" if writing else "<fieldset>"
                yield from (f"  {line}" for line in self.rows(item))
                yield "</fieldset>"
            case "caption" if item in self.fields:
                yield f'<label for="{self.name(self.fields[item])}">{writing}</label>'
            case "button":
                kind = "reset" if _words(item.label).strip(".!") in RESET_WORDS else "submit"
                yield f'<button type="{kind}">{writing or "Submit"}</button>'
            case "radio" | "checkbox":
                yield f"<label>{self.tick(item)} <span>{writing}</span></label>"
            case "textbox" | "combobox":
                yield self.field(item)
            case "drawing" if item.node:
                yield (
                    ink_picture(
                        lines_of(item.node), grown(item.box, LINE_WIDTH), 'role="img" aria-label="Drawing"'
                    )
                    + writing
                )
            case _:
                yield f"<p>{writing}</p>"

    def tick(self, item: Item) -> str:
        name = self.name(item.group or item)
        value = escape(item.label.text if item.label and item.label.text else self.unique("option"))
        unnamed = "" if item.label else f' aria-label="{value}"'
        checked = " checked" if item.node and item.node.checked else ""
        return f'<input type="{item.role}" name="{name}" value="{value}"{unnamed}{checked}>'

    def field(self, item: Item) -> str:
        name, inside = self.name(item), ""
        if item.label:
            # An attribute or an option cannot hold ink.
            self.unread.append(item.label)
            inside = item.label.text or UNREAD
        common = f'id="{name}" name="{name}"' + (
            "" if item.caption else f' aria-label="{escape(inside or name)}"'
        )
        if item.role == "combobox":
            self.empty_lists += not inside
            options = "".join(
                f"<option>{escape(line)}</option>" for line in inside.splitlines() or STAND_IN_OPTIONS
            )
            return f"<select {common}>{options}</select>"
        common += f' placeholder="{escape(inside)}"' * bool(inside)
        if item.box.height >= TEXTAREA_HEIGHT:
            return f'<textarea {common} rows="{item.box.height / (1.5 * TYPE_SIZE):.0f}"></textarea>'
        words = _words(item.caption.label if item.caption else item.label)
        kind = next((kind for word, kind in INPUT_TYPES.items() if word in words), "text")
        return f'<input type="{kind}" {common}>'

    def name(self, item: Item) -> str:
        """What a control, or the group that a radio button leads, is submitted as."""
        if item not in self.names:
            label = item.caption.label if item.caption else None if item.group else item.label
            self.names[item] = self.unique("_".join(re.findall(r"\w+", _words(label))) or item.role)
        return self.names[item]

    def unique(self, stem: str) -> str:
        self.uses[stem] += 1
        return stem if self.uses[stem] == 1 else f"{stem}-{self.uses[stem]}"


def _writing(label: Label | None) -> str:
    if label is None:
        return ""
    if label.text:
        return "<br>".join(map(escape, label.text.split("\n")))
    return ink_picture(label.ink, grown(label.box, LINE_WIDTH), 'role="img" aria-label="Handwriting"')


def _words(label: Label | None) -> str:
    return label.text.lower() if label and label.text else ""
