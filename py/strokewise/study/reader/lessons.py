"""What the reader learns from: real writing, composed labels, and ink that it must refuse."""

import math
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b

import numpy as np

from strokewise.ink import Floats, Page
from strokewise.read.alphabet import ALPHABET, AS_TYPED, UNREADABLE
from strokewise.read.frames import frame_count
from strokewise.read.layout import split_lines
from strokewise.read.trace import Ink, heading, trace, turn
from strokewise.study.reader.batches import Example
from strokewise.study.reader.compose import Composer, Piece
from strokewise.study.reader.scores import transcriptions

# For each real example, how many made-up ones exist and how many of them one epoch sees.
COMPOSED_MADE, COMPOSED_SEEN = 2.0, 0.3
REFUSALS_MADE, REFUSALS_SEEN = 0.15, 0.022
# Notes hold words written up the page. From this many letters, a steep long axis means just that.
SIDEWAYS_LETTERS, SIDEWAYS_ANGLE = 4, math.radians(40)
# Outside these frames a letter, the transcription does not belong to the ink.
FRAMES_PER_LETTER = (1.0, 16.0)
# A simpler mark than this, of whatever script, is too like some Latin letter to refuse.
LEAST_REFUSED_FRAMES = 7
# A page with no transcription teaches refusal only if it is small enough to be one sign or doodle.
MOST_REFUSED_STROKES = 24
# Flowchart labels are few beside the rest, so a tuning epoch sees each this many times.
TUNING_REPEATS = 3
_APOSTROPHES = str.maketrans("`\N{ACUTE ACCENT}", "''")


def transcribed(pages: Iterable[Page]) -> Iterator[Piece]:
    for page in pages:
        for strokes, text in transcriptions(page):
            yield [stroke.points for stroke in strokes], text


def labels_to_tune_on(pages: Iterable[Page]) -> list[Example]:
    """Those that a transcription gives in full: it shows no line break, nor whether "<=" was one sign."""
    plain = (
        (ink, text)
        for ink, text in transcribed(pages)
        if len(split_lines(ink)) == 1 and not any(typed in text for typed in AS_TYPED.values())
    )
    return examples(plain) * TUNING_REPEATS


def examples(writing: Iterable[Piece]) -> list[Example]:
    """The lines of `writing` that can be learned from."""
    made = (Example(trace(ink), text) for ink, text in writing if ink and text and set(text) <= set(ALPHABET))
    least, most = FRAMES_PER_LETTER
    return [example for example in made if least <= frame_count(example.trace) / len(example.text) <= most]


class Syllabus:
    def __init__(self, pages: Sequence[Page], seed: int) -> None:
        rng = np.random.default_rng(seed)
        writing = [(_upright(ink, text), text.translate(_APOSTROPHES)) for ink, text in transcribed(pages)]
        self.real = examples(writing)
        composer = Composer(writing, rng)
        self.composed = examples(composer.label() for _ in range(round(COMPOSED_MADE * len(self.real))))
        self.refusals = _refusals(pages, writing, round(REFUSALS_MADE * len(self.real)), rng)

    def fingerprint(self) -> str:
        return blake2b("\n".join(example.text for example in self.real).encode(), digest_size=8).hexdigest()

    def draw(self, rng: np.random.Generator) -> list[Example]:
        """One epoch: all the real writing, and a fresh draw of the rest."""
        drawn = list(self.real)
        for pool, share in ((self.composed, COMPOSED_SEEN), (self.refusals, REFUSALS_SEEN)):
            drawn += [pool[index] for index in rng.permutation(len(pool))[: round(share * len(self.real))]]
        return drawn


def _upright(ink: Ink, text: str) -> Ink:
    angle = heading(ink) if len(text) >= SIDEWAYS_LETTERS else 0
    return turn(ink, angle) if abs(angle) > SIDEWAYS_ANGLE else ink


def _refusals(
    pages: Sequence[Page], writing: Sequence[Piece], count: int, rng: np.random.Generator
) -> list[Example]:
    signs: dict[str, list[Ink]] = {}
    doodles = []
    for page in pages:
        if 0 < len(page.strokes) <= MOST_REFUSED_STROKES and not any("text" in s for s in page.symbols):
            ink = [stroke.points for stroke in page.strokes]
            if page.strokes[0].label == "text":
                signs.setdefault(str(page.meta.get("diagram")), []).append(ink)
            else:
                doodles.append(ink)
    scripts = list(signs.values())
    words = [ink for ink, text in writing if SIDEWAYS_LETTERS <= len(text) <= 10]

    refusals = []
    for kind in rng.random(count):
        parts: list[Ink]
        if kind < 0.55 and scripts:
            script = scripts[rng.integers(len(scripts))]
            parts = [script[index] for index in rng.integers(len(script), size=rng.integers(1, 5))]
        elif kind < 0.7 and doodles:
            parts = [doodles[rng.integers(len(doodles))]]
        elif kind < 0.88 and words:
            parts = [turn(words[rng.integers(len(words))], rng.uniform(1.1, 2 * math.pi - 1.1))]
        else:
            parts = [[scribble(rng)]]
        path = trace(_in_a_row(parts, rng))
        if LEAST_REFUSED_FRAMES <= frame_count(path) <= 60:
            refusals.append(Example(path, UNREADABLE * len(parts)))
    return refusals


def _in_a_row(parts: Sequence[Ink], rng: np.random.Generator) -> list[Floats]:
    row, x = [], 0.0
    for ink in parts:
        points = np.concatenate(ink)
        low, size = points.min(axis=0), np.ptp(points, axis=0)
        scale = rng.lognormal(0, 0.1) / (size.max() or 1)
        row += [(stroke - low) * scale + (x, -size[1] * scale / 2) for stroke in ink]
        x += size[0] * scale + rng.uniform(0.05, 0.4)
    return row


def scribble(rng: np.random.Generator) -> Floats:
    """A pen that swings to and fro, round and round, or anyhow, as it drifts along."""
    swings = rng.integers(4, 14)
    phase = np.interp(
        np.linspace(0, swings, swings * 16), np.arange(swings + 1), rng.uniform(4, 8, swings + 1).cumsum()
    )
    waves = np.stack(
        (np.sin(phase + rng.uniform(0, 6.3)) * rng.uniform(0.1, 2), np.sin(phase * rng.choice((1, 1, 0.6)))),
        1,
    )
    wander = rng.normal(0, rng.uniform(0.01, 0.15), waves.shape).cumsum(axis=0)
    points: Floats = waves + wander + np.outer(phase, (rng.uniform(-0.05, 0.08), rng.normal(0, 0.02)))
    return points
