"""A file's name gives its format."""

from collections.abc import Collection

from strokewise.ink import InkError


def extension_of(name: str, known: Collection[str], verb: str) -> str:
    for extension in known:
        if name.lower().endswith(extension):
            return extension
    raise InkError(f"{name}: cannot {verb} this kind of file; the name must end in {', '.join(known)}")
