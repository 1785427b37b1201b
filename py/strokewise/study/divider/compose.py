"""New mixed pages made of real writing and real drawings, for kinds of diagram that the corpus lacks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from strokewise.ink import Floats, Page, Stroke
from strokewise.ink.geometry import resample
from strokewise.study.divider.vary import any_way_up, extent, log_uniform, transformed, turned
from strokewise.study.sketches import SKETCHES, draw

Sets = Mapping[str, Sequence[Page]]
"""Training pages by the name of their set."""

IN_LABELS = {"characters": 0.5, "words": 0.3, "lines": 0.08, "maths": 0.06, "scripts": 0.06}
"""Where labels come from. Lone letters and digits get the most, since they are the hardest to tell."""
IN_WORDS = {"characters": 0.15, "words": 0.6, "lines": 0.15, "maths": 0.05, "scripts": 0.05}
DRAWINGS = ("doodles", "doodles", "doodles", "shapes", "music", "notes", "gates", "statics", "coursework")
_MOST_DRAWING_STROKES = 40
_LONGEST_CODE = 3
_SLOPED_SHARE = 0.06
_PLACES_TRIED = 6


def any_page(pages: Sequence[Page], rng: Generator) -> Page:
    return pages[int(rng.integers(len(pages)))]


def pick(pages: Sequence[Page], rng: Generator) -> list[Stroke]:
    return any_page(pages, rng).strokes


def fitted(strokes: Sequence[Stroke], height: float) -> list[Stroke]:
    """Untimed, with its top left at the origin. Flat ink, such as a dash, is sized by its width."""
    low, high = extent(strokes)
    width, tall = high - low
    scale = height / max(tall, width / (2 + len(strokes) * 3), 1e-9)
    return [Stroke(0, (stroke.points - low) * scale, label=stroke.label) for stroke in strokes]


def writing(sets: Sets, rng: Generator, sources: Mapping[str, float], most_strokes: int = 12) -> list[Stroke]:
    """A real word, a few real characters or the start of a line, about one unit high."""
    source = rng.choice(list(sources), p=list(sources.values()))
    if source in ("characters", "scripts"):
        return in_a_row([pick(sets[source], rng) for _ in range(rng.choice((1, 1, 1, 2, 2, 3)))], rng)
    return fitted(pick(sets[source], rng)[:most_strokes], rng.uniform(0.9, 1.5))


def in_a_row(characters: Sequence[Sequence[Stroke]], rng: Generator) -> list[Stroke]:
    row: list[Stroke] = []
    left = 0.0
    for character in characters:
        height = rng.uniform(0.7, 1.1)
        row += transformed(fitted(character, height), np.eye(2), np.array([left, 1 - height]))
        left = extent(row)[1][0] + rng.uniform(0.05, 0.35)
    return row


def lettered_sketch(sets: Sets, rng: Generator) -> Page:
    """One of our generated diagrams, the thesis's among them, with real writing in place of its words."""

    def lettering(text: str, rng: Generator) -> list[Floats]:
        if len(text) <= _LONGEST_CODE:
            strokes = in_a_row([pick(sets["characters"], rng) for _ in text], rng)
        else:
            strokes = writing(sets, rng, IN_WORDS)
        return [stroke.points for stroke in strokes]

    page = draw(rng.choice(list(SKETCHES)), rng, lettering)
    # Generated pauses would teach only how we generate them.
    return replace(page, strokes=[replace(stroke, t=None) for stroke in page.strokes])


def labelled_drawing(sets: Sets, rng: Generator) -> list[Stroke]:
    """One or two real drawings, with real writing at their tips, beside their lines and inside them."""
    drawing = _drawing(sets, rng)
    if rng.random() < 0.4:
        beside = np.array([1.0, 0]) @ turned(rng.integers(4) * np.pi / 2) * rng.uniform(1.2, 2)
        drawing += transformed(_drawing(sets, rng), np.eye(2), beside)
    height = log_uniform(rng, 0.05, 0.35)
    outlines = np.array([resample(stroke.points, 40) for stroke in drawing])
    taken = outlines.reshape(-1, 2)
    order = [float(position) for position in range(len(drawing))]
    late = rng.random()
    for _ in range(rng.integers(1, 3 + len(drawing) // 3)):
        label = writing(sets, rng, IN_LABELS)
        slope = rng.uniform(-np.pi / 2, np.pi / 3) if rng.random() < _SLOPED_SHARE else 0
        label = transformed(label, turned(slope) * height * rng.uniform(0.8, 1.25))
        low, high = extent(label)
        for anchor in rng.integers(len(outlines), size=_PLACES_TRIED):
            centre = _place_by(outlines[anchor], (high - low) / 2, height, rng)
            if (abs(taken - centre) > (high - low) / 2 + height / 12).any(axis=1).all():
                label = transformed(label, np.eye(2), centre - (low + high) / 2)
                drawing += label
                taken = np.concatenate((taken, *(stroke.points for stroke in label)))
                when = len(outlines) if rng.random() < late else anchor + rng.choice((-1, 0, 0, 0))
                order += [when + rng.uniform(0.1, 0.9)] * len(label)
                break
    return [drawing[position] for position in np.argsort(order, kind="stable")]


def _drawing(sets: Sets, rng: Generator) -> list[Stroke]:
    """Shape strokes that fit in a unit square."""
    while True:
        source = rng.choice([name for name in DRAWINGS if name in sets])
        shapes = [stroke for stroke in pick(sets[source], rng) if stroke.label == "shape"]
        if shapes:
            break
    start = rng.integers(max(len(shapes) - _MOST_DRAWING_STROKES, 0) + 1)
    shapes = transformed(shapes[start : start + _MOST_DRAWING_STROKES], any_way_up(rng))
    low, high = extent(shapes)
    scale = 1 / max((high - low).max(), 1e-9)
    return [Stroke(0, (stroke.points - low) * scale, label="shape") for stroke in shapes]


def _place_by(outline: Floats, half: Floats, height: float, rng: Generator) -> Floats:
    """Where to centre a label of half-size `half`: in the stroke's middle, off a tip, or beside its line."""
    chance = rng.random()
    if chance < 0.3:
        return np.asarray((outline.min(axis=0) + outline.max(axis=0)) / 2 + rng.normal(0, height / 5, 2))
    if chance < 0.7:
        point, behind = outline[[0, 4]] if rng.random() < 0.5 else outline[[-1, -5]]
        angle = np.arctan2(*(point - behind)[::-1]) + rng.normal(0, 0.4)
    else:
        point, angle = outline[rng.integers(len(outline))], rng.uniform(0, 2 * np.pi)
    direction = np.array([np.cos(angle), np.sin(angle)])
    return np.asarray(point + direction / abs(direction).max() * (half + height * rng.uniform(0.1, 0.7)))
