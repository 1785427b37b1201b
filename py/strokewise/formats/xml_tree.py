"""XML from anywhere as a tree: without prefixes, with line numbers, and bounded in size."""

import json
from contextlib import suppress
from math import isfinite
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import numpy as np

from strokewise.formats.checks import shown
from strokewise.formats.limits import MAX_NESTING, MAX_STROKE_POINTS, MAX_XML_ELEMENTS
from strokewise.ink import Floats, InkError

# No attribute of a file can have this name.
_LINE = "#line"


def parse_xml(data: bytes, root: str, format_name: str) -> Element:
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    depth = count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth += 1
        count += 1
        line = parser.CurrentLineNumber
        if depth > MAX_NESTING:
            raise InkError(f"line {line}: the XML is nested more than {MAX_NESTING} deep")
        if count > MAX_XML_ELEMENTS:
            raise InkError(f"line {line}: more than {MAX_XML_ELEMENTS:,} XML elements")
        builder.start(tag.rpartition(":")[2], {**attributes, _LINE: str(line)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def doctype(_name: str, _system: str | None, _public: str | None, declares: bool) -> None:
        if declares:
            raise InkError(
                f"line {parser.CurrentLineNumber}: a DOCTYPE that declares entities is refused, "
                "since they can expand without bound and ink needs none"
            )

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    # An editor that saves as UTF-16 leaves the declaration as it was, so the bytes come first.
    source: str | bytes = data
    with suppress(UnicodeError):
        source = data.decode(json.detect_encoding(data))
    try:
        parser.Parse(source.lstrip() if isinstance(source, str) else source, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InkError(f"broken XML at line {error.lineno}, column {error.offset + 1}: {cause}") from None
    except InkError:
        raise
    except (LookupError, ValueError):
        raise InkError("the XML's encoding is not supported; save it as UTF-8") from None
    tree = builder.close()
    if tree.tag != root:
        raise InkError(f"not {format_name}: the root element is {shown(tree.tag)}, not {shown(root)}")
    return tree


def place_of(element: Element) -> str:
    return f"<{element.tag}> on line {element.get(_LINE)}"


def number_in(element: Element, attribute: str, default: float) -> float:
    text = element.get(attribute)
    if text is None:
        return default
    with suppress(ValueError):
        if isfinite(value := float(text)):
            return value
    raise InkError(f"{place_of(element)}: {attribute} must be a number, not {shown(text)}")


def numbers_in(text: str | None) -> Floats:
    """Numbers with white space between them."""
    most = 2 * MAX_STROKE_POINTS
    words = (text or "").split(maxsplit=most)
    if len(words) > most:
        raise InkError(f"a stroke may have at most {MAX_STROKE_POINTS:,} points")
    values = []
    for word in words:
        try:
            values.append(float(word))
        except ValueError:
            raise InkError(f"{shown(word)} is not a number") from None
    return np.array(values)
