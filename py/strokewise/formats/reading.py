"""From a file or its bytes to checked pages, one at a time."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from io import BufferedIOBase, BufferedReader, BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

from strokewise.formats.checks import parse_json, within
from strokewise.formats.extensions import extension_of
from strokewise.formats.limits import MAX_BLANK_LINES, MAX_DOCUMENT_BYTES
from strokewise.formats.native import Unparsed, encode_page, page_from_json
from strokewise.ink import InkError, Page

# Each module has `read(data, left_out)`, which gives pages as our JSON, to be checked like any other,
# and counts what it cannot use.
_MODULES = {
    ".inkml": "inkml.reader",
    ".xml": "inkml.reader",
    ".xopp": "xournal",
    ".xoj": "xournal",
    ".excalidraw": "excalidraw",
}
_LINES = (".jsonl", ".jsonl.gz")
READABLE = (".json", *_LINES, *_MODULES)

# Files joined end to end have one at the start of a later line.
_BOM = "\ufeff"
_GZIP_MAGIC = b"\x1f\x8b"
_TOO_LARGE = f"larger than the limit of {MAX_DOCUMENT_BYTES >> 20} MB"


def read_pages(path: Path | str, notes: list[str] | None = None) -> Iterator[Page]:
    """The pages of a file of any format. What was left out, such as images, is added to `notes`."""
    with Path(path).open("rb") as stream:
        yield from map(_parsed, _read_stream(stream, str(path), notes))


def parse_pages(data: bytes, name: str, notes: list[str] | None = None) -> Iterator[Page]:
    """As `read_pages`, for the bytes of a file called `name`."""
    return map(_parsed, _read_stream(BufferedReader(BytesIO(data)), name, notes))


def read_unparsed(path: Path | str, notes: list[str] | None = None) -> Iterator[Unparsed]:
    """As `read_pages`, but leaves the costly part to each item's `parse()`, for worker processes."""
    with Path(path).open("rb") as stream:
        for item in _read_stream(stream, str(path), notes):
            yield item if isinstance(item, Unparsed) else Unparsed(str(path), encode_page(item).decode())


def _read_stream(stream: Any, name: str, notes: list[str] | None) -> Iterator[Page | Unparsed]:
    """`stream` is a buffered binary file."""
    extension = extension_of(name, READABLE, "read")
    with within(name), _decompressed(stream) as plain:
        if not plain.peek(1):
            raise InkError("the file is empty")
        if extension in _LINES:
            yield from _lines(plain, name)
        else:
            yield from _document(plain, extension, [] if notes is None else notes)


def _parsed(item: Page | Unparsed) -> Page:
    return item.parse() if isinstance(item, Unparsed) else item


@contextmanager
def _decompressed(stream: Any) -> Iterator[Any]:
    """By content, since a .xopp may be plain and a browser may unzip a download but keep its name."""
    if not stream.peek(2).startswith(_GZIP_MAGIC):
        yield stream
        return
    import gzip
    import zlib

    try:
        yield gzip.GzipFile(fileobj=stream)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InkError(f"the gzip data is damaged or cut short: {error}") from None


def _lines(stream: Any, name: str) -> Iterator[Unparsed]:
    encoding = json.detect_encoding(stream.peek(4)[:4])
    lines = TextIOWrapper(stream, encoding)
    number = last_page = 0
    try:
        while line := lines.readline(MAX_DOCUMENT_BYTES + 1):
            number += 1
            if len(line) > MAX_DOCUMENT_BYTES:
                raise InkError(f"line {number}: {_TOO_LARGE} for one page")
            if not line.isspace():
                last_page = number
                yield Unparsed(f"{name}: line {number}", line.rstrip().removeprefix(_BOM))
            elif number - last_page > MAX_BLANK_LINES:
                raise InkError(f"line {number}: more than {MAX_BLANK_LINES:,} blank lines in a row")
    except UnicodeError:
        raise InkError(f"line {number + 1} or soon after: not valid {encoding} text") from None
    if not last_page:
        raise InkError("the file is empty")


def _document(stream: BufferedIOBase, extension: str, notes: list[str]) -> Iterator[Page]:
    data = stream.read(MAX_DOCUMENT_BYTES + 1)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InkError(_TOO_LARGE)
    if extension == ".json":
        yield page_from_json(parse_json(data))
        return
    left_out: Counter[str] = Counter()
    pages = list(import_module(f"strokewise.formats.{_MODULES[extension]}").read(data, left_out))
    if counts := [_counted(count, thing) for thing, count in left_out.items() if count]:
        notes.append(f"Left out {', '.join(counts)}.")
    for number, page in enumerate(pages, 1):
        with within(f"page {number}") if len(pages) > 1 else nullcontext():
            checked = page_from_json(page)
        yield checked


def _counted(count: int, thing: str) -> str:
    plural = "es" if thing.endswith("x") else "s"
    return f"{count:,} {thing}{plural if count > 1 else ''}"
