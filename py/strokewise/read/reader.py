"""Read a word, a line or a label of several lines."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from strokewise.ink import InkError, Json, Stroke
from strokewise.ink.models import parse_model, shipped_model
from strokewise.read.decode import Guesses, average, combine, decode
from strokewise.read.frames import FEATURES, even_path, frame_count, network_inputs
from strokewise.read.language import Language
from strokewise.read.layout import split_lines
from strokewise.read.network import Network
from strokewise.read.stacked import unstacked
from strokewise.read.trace import Ink, Trace, heading, slope, trace, turn

# A reading is sure if its confidence, spread evenly over its characters, is at least this.
SURE_PER_CHARACTER = 0.8
# Size is not used, so a lone stroke of any size and form may be read as one of these.
SPECKS = " .,'"
# The network bears with a slope of this much. Steeper writing is also read along its own axis.
STEEP = math.radians(15)
# That is skipped if its lines lie level, and read as clearly as this.
CLEAR = 0.97
# Fewer characters than this have no axis of their own: a turned N would be read as Z.
LEAST_TURNED = 3
# A line less likely than this is read again in these styles, as (size, slant). Their errors differ,
# so pooling them removes about one error in eight.
NO_DOUBT = 0.9
OTHER_STYLES = ((1.17, -0.05), (0.94, 0.2))
# An alternative is offered only if it has at least this share of the best reading's chance.
LEAST_ALTERNATIVE = 1e-3
# Over 600 letters on one line is shading or scribble, and is refused unread.
MOST_FRAMES = 2000
# Up to this many lines may be one line misjudged.
DOUBTFUL_LINES = 3
REMEMBERED_READINGS = 2048
NOTHING: Guesses = [("", 0.0)]


class Reading(NamedTuple):
    text: str
    """The best guess, with a space between lines. It may be empty."""
    confidence: float
    """The chance that `text` is right in every character."""
    alternatives: tuple[str, ...]
    """Other guesses, likeliest first."""
    sure: bool
    """Whether `text` may stand in for the ink. False for doubtful writing, other scripts and scribble."""
    lines: tuple[str, ...] = ()
    """`text`, broken where the writer broke it."""


class _Line(NamedTuple):
    path: Trace
    guesses: Guesses


class Reader:
    def __init__(self, model: Json, use_language: bool = True) -> None:
        self.model = model
        self._alphabet: str = model["alphabet"]
        self._network = Network(model["weights"])
        self._language = Language(model["language"]) if use_language else None
        self._read_points = lru_cache(REMEMBERED_READINGS)(self._read_afresh)

    def read(self, strokes: Sequence[Stroke]) -> Reading:
        """Read strokes given in drawing order. Ink that was read lately is not read again."""
        return self._read_points(*(stroke.points.astype(np.float64).tobytes() for stroke in strokes))

    def _read_afresh(self, *strokes: bytes) -> Reading:
        if not strokes:
            return Reading("", 0.0, (), False)
        lines = self._find_lines([np.frombuffer(points).reshape(-1, 2) for points in strokes])
        guesses = combine(map(self._look_again, lines), "\n")
        (text, confidence), *others = ((text.replace("\n", " "), chance) for text, chance in guesses)
        alternatives = tuple(other for other, chance in others if chance > LEAST_ALTERNATIVE * confidence)
        sure = _clarity(guesses) >= SURE_PER_CHARACTER and bool(text.strip(SPECKS))
        return Reading(text, min(confidence, 1.0), alternatives, sure, tuple(guesses[0][0].splitlines()))

    def _find_lines(self, ink: Ink) -> list[_Line]:
        """Of the ways that the writing may lie, the one that reads most clearly."""
        parts = split_lines(unstacked(ink))
        layouts = [self._glance(parts)]
        # A long dot or a deep tail can pass for a line of its own.
        if 1 < len(parts) <= DOUBTFUL_LINES:
            layouts.append(self._glance([ink]))
        is_settled = _clarity(_whole(layouts[0])) > CLEAR and all(abs(slope(part)) < STEEP for part in parts)
        if not is_settled and abs(angle := heading(ink)) > STEEP:
            turned = self._glance(split_lines(turn(ink, angle)))
            if len(_whole(turned)[0][0]) >= LEAST_TURNED:
                layouts.append(turned)
        return max(layouts, key=lambda lines: _clarity(_whole(lines)))

    def _glance(self, lines: list[Ink]) -> list[_Line]:
        return [_Line(path, self._look(path)) for path in map(trace, lines)]

    def _look_again(self, line: _Line) -> Guesses:
        """A doubtful line is also read at other sizes and slants, and the readings are pooled."""
        if line.guesses[0][1] > NO_DOUBT:
            return line.guesses
        return average([line.guesses, *(self._look(line.path.restyled(*style)) for style in OTHER_STYLES)])

    def _look(self, path: Trace) -> Guesses:
        if frame_count(path) > MOST_FRAMES:
            return NOTHING
        motion, pictures = network_inputs(even_path(path)[None])
        guesses = decode(self._network(motion[0], pictures[0]), self._alphabet, self._language)
        # There is ink, so it does not say nothing.
        return [guess for guess in guesses if guess[0]] or NOTHING


def _whole(lines: list[_Line]) -> Guesses:
    return combine(line.guesses for line in lines)


def _clarity(guesses: Guesses) -> float:
    text, chance = guesses[0]
    return math.pow(chance, 1 / len(text)) if text else 0.0


@cache
def load_reader(path: Path | None = None, use_language: bool = True) -> Reader:
    """The shipped reader, or the one in a model file."""
    if path is None:
        return Reader(shipped_model("reader"), use_language)
    model = parse_model(path.read_bytes(), str(path))
    if model.get("method") != "reader" or model.get("features") != FEATURES:
        raise InkError(f"{path}: not a reader model for this Strokewise; `train --method reader` makes one")
    try:
        reader = Reader(model, use_language)
        # One trial reading finds weights of the wrong shape before any output is written.
        reader.read([Stroke(0, np.eye(2))])
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InkError(f"{path}: damaged reader model: {error!r}") from error
    return reader
