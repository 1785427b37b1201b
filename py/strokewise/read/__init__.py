"""Read handwriting: `load_reader().read(strokes)`."""

from strokewise.read.layout import reading_order
from strokewise.read.reader import Reader, Reading, load_reader

__all__ = ["Reader", "Reading", "load_reader", "reading_order"]
