"""From pages to a file or its bytes, one page at a time."""

from collections.abc import Iterable
from importlib import import_module
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TypeVar

from strokewise.formats.atomic import atomic_output
from strokewise.formats.extensions import extension_of
from strokewise.formats.native import Unparsed, encode_page
from strokewise.ink import InkError, Page

Item = TypeVar("Item")

# Each module has `write(page) -> bytes`.
_MODULES = {".inkml": "inkml.writer", ".xml": "inkml.writer", ".svg": "svg"}
WRITABLE = (".json", ".jsonl", ".jsonl.gz", *_MODULES)

# On ink, higher levels take several times as long to save a few per cent.
_GZIP_LEVEL = 4


def write_pages(pages: Iterable[Page], path: Path | str) -> None:
    """Write in the format that the name gives. After an error, `path` is as it was."""
    with atomic_output(path) as stream:
        _write_pages(pages, stream, str(path))


def dump_pages(pages: Iterable[Page], name: str) -> bytes:
    """The bytes of a file called `name`."""
    stream = BytesIO()
    _write_pages(pages, stream, name)
    return stream.getvalue()


def write_encoded(lines: Iterable[bytes], path: Path | str) -> None:
    """As `write_pages`, for pages that `encode_page` has already encoded, as in worker processes."""
    name = str(path)
    if extension_of(name, WRITABLE, "write") in _MODULES:
        write_pages((Unparsed(name, line.decode()).parse() for line in lines), path)
        return
    with atomic_output(path) as stream:
        _write_lines(lines, stream, name)


def _write_pages(pages: Iterable[Page], stream: BinaryIO, name: str) -> None:
    if module := _MODULES.get(extension_of(name, WRITABLE, "write")):
        stream.write(import_module(f"strokewise.formats.{module}").write(_only(pages, name)))
    else:
        _write_lines(map(encode_page, pages), stream, name)


def _write_lines(lines: Iterable[bytes], stream: BinaryIO, name: str) -> None:
    extension = extension_of(name, WRITABLE, "write")
    if extension == ".json":
        stream.write(_only(lines, name))
    elif extension == ".jsonl":
        stream.writelines(lines)
    else:
        import gzip

        # No name and no date, so that the same ink gives the same bytes.
        with gzip.GzipFile("", "wb", _GZIP_LEVEL, stream, mtime=0) as zipped:
            zipped.writelines(lines)


def _only(pages: Iterable[Item], name: str) -> Item:
    first_two = list(islice(pages, 2))
    if len(first_two) != 1:
        raise InkError(
            f"{name}: this kind of file holds one page, and there are {'several' if first_two else 'none'}; "
            "write a .jsonl file, or pick a page with `strokewise convert --page N`"
        )
    return first_two[0]
