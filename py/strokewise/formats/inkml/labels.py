"""Annotated trace groups as labels and symbols."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from strokewise.formats.inkml.context import Definitions, id_of
from strokewise.formats.limits import MAX_NESTING, MAX_XML_ELEMENTS
from strokewise.formats.symbols import KINDS
from strokewise.formats.xml_tree import place_of
from strokewise.ink import InkError, Json

GROUPS = ("traceGroup", "traceView")
_CLASS_ANNOTATIONS = ("truth", "type", "label", "class")
# The words of the FC_A flowcharts and of IAMonDo, and our own.
_KIND_OF_ROLE = {
    "process": "rectangle",
    "decision": "diamond",
    "data": "parallelogram",
    "terminator": "ellipse",
    "connection": "ellipse",
}
_TEXT = {"text", "word", "textline", "textblock", "formula", "symbol", "correction", "handwriting"}
_SHAPE = {"shape", "drawing", "structure", "nontext", "non-text", "marking", *KINDS, *_KIND_OF_ROLE}


class Members:
    """The traces that a group holds or refers to."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._visits = 0

    def of(self, element: Element, depth: int = 0) -> Iterator[Element]:
        # Views of views can multiply as entities do.
        self._visits += 1
        if depth > MAX_NESTING or self._visits > MAX_XML_ELEMENTS:
            raise InkError(f"{place_of(element)}: trace views refer to each other in a circle, or too often")
        if element.tag == "trace":
            yield element
            return
        parts = _ink_in(element)
        if (target := self._definitions.find(element, "traceDataRef")) is not None:
            parts += [target] if target.tag == "trace" else _selected(target, element)
        for part in parts:
            yield from self.of(part, depth + 1)


def label_strokes(
    ink: Element, strokes: dict[Element, Json], members: Members, left_out: Counter[str]
) -> list[Json]:
    """Give `label` to the strokes of each trace, and return the symbols. The innermost group decides."""
    symbols: dict[str | Element, Json] = {}
    for group in ink.iter():
        if group.tag not in GROUPS:
            continue
        notes = {note.get("type", ""): (note.text or "").strip() for note in group.iterfind("annotation")}
        name = next((notes[kind].lower() for kind in _CLASS_ANNOTATIONS if kind in notes), "")
        stem = name.partition("_")[0]
        label = "text" if stem in _TEXT else "shape" if stem in _SHAPE else None
        if label is None and "transcription" not in notes:
            if name and group.find("*/annotation") is None:
                left_out["unknown label"] += 1
            continue
        grouped = {stroke["id"]: stroke for trace in members.of(group) if (stroke := strokes.get(trace))}
        for stroke in grouped.values():
            stroke["label"] = label or "text"
        if grouped and (symbol := _symbol(name, notes, group)):
            link = group.find("annotationXML[@href]")
            key = group if link is None or link.attrib["href"] in symbols else link.attrib["href"]
            symbols[key] = {**symbol, "strokes": list(grouped)}
    _link_flowchart(ink, symbols)
    return list(symbols.values())


def _ink_in(element: Element) -> list[Element]:
    return [child for child in element if child.tag in ("trace", *GROUPS)]


def _selected(group: Element, view: Element) -> list[Element]:
    """`from` and `to` count from 1. Their deeper levels pick parts of strokes, which are taken whole."""
    first, last = (view.get(end, "").partition(":")[0][:9] for end in ("from", "to"))
    if not (first.isdecimal() or last.isdecimal()) or "traceDataRef" in group.attrib:
        return [group]
    start = int(first) - 1 if first.isdecimal() else 0
    return _ink_in(group)[start : int(last) if last.isdecimal() else None]


def _symbol(name: str, notes: dict[str, str], group: Element) -> Json | None:
    if name in _KIND_OF_ROLE:
        return {"kind": _KIND_OF_ROLE[name], "role": name}
    if "transcription" in notes:
        # A line's transcription repeats those of its words.
        nested = group.find("*/annotation[@type='transcription']") is not None
        return None if nested else {"kind": "text", "text": notes["transcription"]}
    return {"kind": name} if name in KINDS else None


def _link_flowchart(ink: Element, symbols: dict[str | Element, Json]) -> None:
    """FC_A gives words, owners and arrows' ends in a graph, which its groups point into by `href`."""

    def point(symbol: Json, key: str, name: str | None) -> None:
        if other := symbols.get(name or ""):
            symbol[key] = other["strokes"][0]

    for part in ink.iterfind("annotationXML/flowchart/*"):
        if arrow := symbols.get(id_of(part) or ""):
            point(arrow, "from", part.get("source"))
            point(arrow, "to", part.get("target"))
        for words in part.iterfind("text"):
            if text := symbols.get(id_of(words) or ""):
                text["text"] = (words.text or "").strip()
                point(text, "owner", id_of(part))
