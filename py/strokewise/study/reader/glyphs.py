"""Pieces of ink to compose labels from: real characters and words, and drawn operators.

Sizes are in x-heights, with the baseline at 0 and y pointing up in the tables.
"""

import string
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from strokewise.diagram.plane import Complexes, as_complex, as_points
from strokewise.ink import Floats
from strokewise.ink.geometry import length, resample
from strokewise.read.trace import Ink

# The bottom and top of each character.
_ZONES = {
    "acemnorsuvwxz": (0, 1),
    "bdhkl?!%&#@$Δ" + string.ascii_uppercase + string.digits: (0, 1.65),
    "it": (0, 1.5),
    "gpqy": (-0.75, 1),
    "j": (-0.7, 1.45),
    "f": (-0.3, 1.65),
    "()[]{}|/\\": (-0.25, 1.75),
    "+<>*": (0.05, 1.19),
    "=": (0.15, 0.95),
    "≤≥": (-0.1, 1.4),
    "√": (-0.15, 2.15),
    ":": (0.05, 0.9),
    ";": (-0.35, 0.9),
    ",": (-0.35, 0.15),
    ".": (0, 0.1),
    "-~": (0.55, 0.7),
    "_": (-0.15, -0.05),
    "^": (1.1, 1.75),
    "'\"": (1.3, 1.8),
}
ZONES = {character: zone for characters, zone in _ZONES.items() for character in characters}

_RING = "{0},{1} {2},{3} {2},{4} {0},{5} {6},{4} {6},{3} {0},{1}"
_RINGS = (_RING.format(2, 9, 0.5, 8, 7, 6, 3.5), _RING.format(6, 3, 4.5, 2, 1, 0, 7.5))
# Operators that the corpus holds too few of. Ways to write one are parted by "|", strokes by ";".
# Points are on a grid 9 high, and "~" starts a stroke whose corners are rounded.
DRAWN = {
    "=": "0,9 13,9; 0,0 13,0 | 0,9 20,9; 0,0 20,0 | 0,9 20,9; 2,0 24,0 | 0,9 30,9; 0,0 30,0",
    "+": "0,4.5 9,4.5; 4.5,9 4.5,0 | 4.5,9 4.5,0; 0,4.5 9,4.5 | 0,5 6,5; 3,9 3,0",
    "-": "0,0 55,9 | 0,9 55,0",
    "_": "0,0 95,9 | 0,9 95,0",
    "*": "0,9 8,0; 8,9 0,0; 4,9 4,0 | 8,9 0,0; 0,9 8,0; 0,4.5 9,4.5 | 4,9 4,0; 0,7 8,2; 8,7 0,2"
    "| 0,9 8,0; 8,9 0,0; 4,9 4,0; 0,4.5 9,4.5 | 0,4.5 9,4.5; 4,9 4,0; 8,8 1,1; 1,8 8,1",
    "/": "4,9 0,0 | 4,9 0,0 | 0,0 4,9",
    "\\": "0,9 4,0",
    "|": "0,9 0,0",
    "<": "8,9 0,4.5 8,0 | 7,9 0,3 8,0",
    ">": "0,9 8,4.5 0,0 | 0,9 8,5 1,0",
    "≤": "6,9 0,6 6,3; 0,1 6,0 | 6,9 0,6 6,3; 0,3.5 6,0",
    "≥": "0,9 6,6 0,3; 0,0 6,1 | 0,9 6,6 0,3; 6,3.5 0,0",
    "√": "0,4 1.5,0 3,9 | 0,3 1,4 2,0 3,9 | 0,6 2,0 3,9",
    "Δ": "4,9 0,0 9,0 4,9 | 0,0 4,9 9,0 0,0 | 4,9 0,0; 4,9 9,0 0,0 | 4,9 0,0 9,0; 4,9 9,0"
    "| 4,9 0,0; 4,9 9,0; 0,0 9,0 | 0,0 4,9 9,0; 0,0 9,0 | 4,9 0,0 4,9 9,0 0,0",
    "^": "0,0 4,9 8,0",
    "(": "~2.5,9 0,7 0,2 2.5,0",
    ")": "~0,9 2.5,7 2.5,2 0,0",
    "[": "3,9 0,9 0,0 3,0 | 0,9 0,0 3,0; 0,9 3,9 | 0,9 3,9; 0,9 0,0 3,0 | 0,9 3,9 0,9 0,0 3,0"
    "| 0,9 0,0; 0,9 3,9; 0,0 3,0 | 3,9 0,9 0,0 3,0",
    "]": "0,9 3,9 3,0 0,0 | 0,9 3,9 3,0; 0,0 3,0 | 0,9 3,9 3,0 0,0 3,0 | 3,9 3,0; 0,9 3,9; 0,0 3,0"
    "| 0,9 3,9 3,0 0,0",
    "{": "~3.5,9 1,9 2,5 0,4.5 0,4.5 2,4 1,0 3.5,0",
    "}": "~0,9 2.5,9 1.5,5 3.5,4.5 3.5,4.5 1.5,4 2.5,0 0,0",
    "%": f"~{_RINGS[0]}; 7,9 1,0; ~{_RINGS[1]} | 7,9 1,0; ~{_RINGS[0]}; ~{_RINGS[1]}"
    "| 1,8 1.5,7; 7,9 1,0; 6,2 6.5,1",
    "#": "3,9 2,0; 6,9 5,0; 0,6 8,6; 0,3 8,3 | 0,6 8,6; 0,3 8,3; 3,9 2,0; 6,9 5,0",
    "&": "~7,0 1,6 2,9 5,9 5,6 0,3 1,0 4,0 7,4",
    "@": "~6,6 3,7 2,3 5,2 6,6 6,6 6,2 9,3 9,8 4,10 0,7 0,1 4,-1 8,0",
    "$": "~5,7 3,8.5 0,7 1,5 5,4 5,1 2,0.5 0,2; 2.7,9.5 2.7,-0.5",
    "?": "~0,7 1,9 5,9 5,6 2,5 2,2.5; 2,0.2 2.1,0",
    "!": "0,9 0,2.5; 0,0.2 0.1,0",
    ":": "0,9 0.4,8.4; 0,0.6 0.4,0",
    ";": "1,9 1.3,8.6; ~1.5,3.5 1.5,1.5 0,0",
    ",": "~3,9 3,4 0,0",
    ".": "0,9 6,0 | 6,9 0,0",
    "'": "1,9 0,0",
    '"': "1,9 0,0; 6,9 5,0",
}
# Standard deviations of a drawn stroke's faults, as shares of its size.
CURVE_TREMOR, BAR_TREMOR, BOW, HOOK = 0.06, 0.11, 0.04, 0.09
HOOK_SHARE, DRAG_SHARE = 0.35, 0.02
# A network learns to tell made-up strokes from real ones, so most straight strokes are real.
REAL_BAR_SHARE = 0.8
# A real stroke is straight if its ends are this share of its length apart.
STRAIGHT = 0.85
# Those of a stroke's place on the grid, and of the whole operator's log width and lean.
STROKE_SHIFT, ASPECT, LEAN = 0.6, 0.28, 0.1
# Strokes belong to one character if they overlap by this share of the narrower one's width.
SAME_CHARACTER_OVERLAP = 0.2
# In longer text, two joined letters and one broken letter too often add up to the right count.
MOST_CUT = 8
# So a word's letters must also agree on its x-height to within this ratio, and none may be too wide.
HEIGHT_AGREEMENT, WIDEST_LETTER = 1.8, 1.7


def drawn(character: str, bars: Sequence[Complexes], rng: np.random.Generator) -> list[Floats]:
    """The operator as some hand might write it: neat or careless, wide or narrow, with hooks or none."""
    ways = DRAWN[character].split("|")
    carelessness = rng.uniform(0.3, 1.5)
    ink = []
    for stroke in ways[rng.integers(len(ways))].split(";"):
        points = np.array([point.split(",") for point in stroke.replace("~", "").split()], float) * (1, -1)
        sway = carelessness * np.ptp(points, axis=0).max()
        tremor = (
            sway
            * (CURVE_TREMOR if len(points) > 2 else BAR_TREMOR)
            * np.sqrt(np.ptp(points, axis=0) / sway + 0.1)
        )
        points += rng.normal(0, tremor, points.shape) + rng.normal(0, STROKE_SHIFT * carelessness, 2)
        if bars and len(points) == 2 and rng.random() < REAL_BAR_SHARE:
            start, end = as_complex(points)
            ink.append(as_points(start + bars[int(rng.integers(len(bars)))] * (end - start)))
            continue
        points = (
            _rounded(points)
            if "~" in stroke
            else resample(points, int(rng.integers(3, 6)) * (len(points) - 1) + 1)
        )
        points += np.outer(np.sin(np.linspace(0, np.pi, len(points))), rng.normal(0, BOW * sway, 2))
        hooks = points[[0, -1]] + rng.normal(0, HOOK * sway, (2, 2)) * (rng.random((2, 1)) < HOOK_SHARE)
        ink.append(_rounded(np.vstack((hooks[0], points, hooks[1]))))
    # A hurried pen stays down between strokes.
    if rng.random() < DRAG_SHARE:
        ink[:2] = [np.concatenate(ink[:2])]
    shape = np.array([[rng.lognormal(0, ASPECT), rng.normal(0, LEAN / 2)], [rng.normal(0, LEAN), 1]])
    return [points @ shape for points in ink]


def _rounded(points: Floats) -> Floats:
    """One round of Chaikin's corner cutting."""
    cuts = np.stack((3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]), axis=1) / 4
    return np.concatenate((points[:1], cuts.reshape(-1, 2), points[-1:]))


def real_bars(writing: Iterable[tuple[Ink, str]]) -> list[Complexes]:
    """The nearly straight strokes, such as the crosses of t, each moved to run from 0 to 1."""
    strokes = (stroke for ink, _ in writing for stroke in ink if len(stroke) > 3)
    lines = (as_complex(stroke) for stroke in strokes if length(stroke[[0, -1]]) > STRAIGHT * length(stroke))
    return [(line - line[0]) / (line[-1] - line[0]) for line in lines]


def real_characters(writing: Iterable[tuple[Ink, str]]) -> dict[str, list[tuple[int, Ink]]]:
    """Characters cut from the writing that falls apart into exactly as many pieces as it has characters.

    Each comes with the position of the writing that it was cut from.
    """
    found = defaultdict(list)
    for position, (ink, text) in enumerate(writing):
        characters = text.replace(" ", "")
        if len(characters) <= min(len(ink), MOST_CUT):
            pieces = [ink] if len(characters) == 1 else _side_by_side(ink)
            if len(pieces) == len(characters) and _evenly_sized(pieces, characters):
                for character, piece in zip(characters, pieces, strict=True):
                    found[character].append((position, piece))
    return dict(found)


def _evenly_sized(pieces: list[Ink], characters: str) -> bool:
    letters = [(piece, name) for piece, name in zip(pieces, characters, strict=True) if name.isalnum()]
    if len(letters) < 2:
        return True
    widths, heights = np.array([np.ptp(np.concatenate(piece), axis=0) for piece, _ in letters]).T
    x_heights = heights / [np.ptp(ZONES.get(name, (0, 1))) for _, name in letters]
    allowed = np.array([1.5 if name in "mwMW" else 1 for _, name in letters]) * WIDEST_LETTER
    return bool(
        x_heights.max() < HEIGHT_AGREEMENT * x_heights.min() and (widths < allowed * x_heights.mean()).all()
    )


def _side_by_side(ink: Ink) -> list[Ink]:
    pieces: list[list[Floats]] = []
    start = end = -np.inf
    for stroke in ink:
        left, right = stroke[:, 0].min(), stroke[:, 0].max()
        if right < start:
            return []
        if pieces and end - left >= SAME_CHARACTER_OVERLAP * min(right - left, end - start):
            pieces[-1].append(stroke)
            start, end = min(start, left), max(end, right)
        else:
            pieces.append([stroke])
            start, end = left, right
    return list(pieces)
