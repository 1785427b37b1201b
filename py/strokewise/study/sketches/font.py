"""Sets text in our own single-stroke handwriting."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.random import Generator

from strokewise.ink import Floats
from strokewise.study.sketches.glyphs import CAPITAL_HEIGHT, GLYPHS
from strokewise.study.sketches.paths import curve

Lettering = Callable[[str, Generator], list[Floats]]
"""Gives the strokes of one line of text, of any width, from about y = 0 (top) to y = 1 (baseline).

A stroke of two columns is a path for the hand to time. One with a third column (milliseconds on one
clock for the line), and perhaps a fourth (pressure), is recorded ink and is kept as it is.
"""

LETTER_GAP = 0.17
WORD_GAP = 0.42
SLANT = 0.09
UNEVENNESS = 0.028
"""How much one letter differs from the next in size and lean. Much more looks like a ransom note."""


def handwriting(text: str, rng: Generator) -> list[Floats]:
    """The default `Lettering`. It knows the characters in `GLYPHS`, and the space."""
    strokes = []
    pen = 0.0
    noise = rng.normal(0, UNEVENNESS, (len(text), 5))
    for character, (wider, taller, lean, rise, gap) in zip(text, noise.tolist(), strict=True):
        if character == " ":
            pen += WORD_GAP
            continue
        paths, width = _glyph(character)
        shape = np.array([[1 + wider, 0], [SLANT + lean, -1 - taller]])
        strokes += [path @ shape + (pen, 1 + rise / 2) for path in paths]
        pen += width * (1 + wider) + LETTER_GAP + gap / 2
    return strokes


@cache
def _glyph(character: str) -> tuple[list[Floats], float]:
    """The glyph's strokes and its width, with capitals one unit high."""
    paths = []
    for stroke in GLYPHS[character].split("|"):
        pieces: list[Floats] = []
        for piece in stroke.split(";"):
            points = np.array([point.split(",") for point in piece.split()], dtype=float)
            pieces.append(curve(np.vstack((pieces[-1][-1], points)) if pieces else points))
        paths.append(np.vstack(pieces) / CAPITAL_HEIGHT)
    return paths, max(float(path[:, 0].max()) for path in paths)
