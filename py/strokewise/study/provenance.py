"""A model's record of its training ink, so that an evaluation can say when it meets that ink again.

The record holds short hashes, never names of people or ink.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import PurePath

from strokewise.ink import Json, Page

HASH_BYTES = 5
"""Short, yet a chance match stays unlikely among ten thousand pages."""
MOST_HASHES = 1500
"""Past this, the record keeps the lowest hashes: an even sample that holds a model's size down."""
COUNTS = ("pages", "strokes", "text", "shape")


@dataclass(frozen=True)
class Overlap:
    """How many of some pages, and of their writers, a model was trained on. False if none."""

    pages: int
    writers: int
    sampled: bool
    """The record keeps only a sample, so the true counts may be higher."""

    def __bool__(self) -> bool:
        return bool(self.pages or self.writers)


def writer_of(page: Page) -> str | None:
    writer = page.meta.get("writer")
    return None if writer in (None, "") else str(writer)


def describe(pages: Sequence[Page], file_names: Iterable[str | PurePath]) -> Json:
    """The `trained_on` record of a model. Folders are left off the names, since models get shared."""
    labels = [stroke.label for page in pages for stroke in page.strokes]
    record = {
        "files": [PurePath(name).name for name in file_names],
        "pages": len(pages),
        "strokes": len(labels),
        "text": labels.count("text"),
        "shape": labels.count("shape"),
        "writer_hashes": " ".join(_writer_hashes(pages)),
        "ink_hashes": " ".join(_ink_hashes(pages)),
    }
    return merge(record)


def merge(*records: Json) -> Json:
    """One record of everything in `records`."""
    return {
        "files": list(dict.fromkeys(name for record in records for name in record["files"])),
        **{key: sum(record[key] for record in records) for key in COUNTS},
        **{
            key: " ".join(sorted(set().union(*(_hashes(record, key) for record in records)))[:MOST_HASHES])
            for key in ("writer_hashes", "ink_hashes")
        },
    }


def overlap(record: Json | None, pages: Sequence[Page]) -> Overlap:
    ink, writers = _hashes(record, "ink_hashes"), _hashes(record, "writer_hashes")
    return Overlap(
        pages=sum(digest in ink for digest in _ink_hashes(pages)),
        writers=len(writers & _writer_hashes(pages)),
        sampled=max(len(ink), len(writers)) >= MOST_HASHES,
    )


def _hashes(record: object, key: str) -> set[str]:
    # The record comes from a model file, which may be damaged or may have left it out.
    return set(str(record.get(key, "")).split()) if isinstance(record, dict) else set()


def _writer_hashes(pages: Sequence[Page]) -> set[str]:
    return {_hash(writer.encode(errors="replace")) for writer in set(map(writer_of, pages)) if writer}


def _ink_hashes(pages: Sequence[Page]) -> list[str]:
    """Of the points alone, so that relabelled or renamed ink is still known."""
    return [
        _hash(b"".join(stroke.points.tobytes() for stroke in page.strokes)) for page in pages if page.strokes
    ]


def _hash(data: bytes) -> str:
    return blake2b(data, digest_size=HASH_BYTES).hexdigest()
