"""Pages of strokes, and what every other package needs to work on them."""

from strokewise.ink.page import CSS_UNITS_PER_MM, Floats, InkError, Ints, Json, Label, Page, Stroke
from strokewise.ink.steps import Steps, finish

__all__ = [
    "CSS_UNITS_PER_MM",
    "Floats",
    "InkError",
    "Ints",
    "Json",
    "Label",
    "Page",
    "Steps",
    "Stroke",
    "finish",
]
