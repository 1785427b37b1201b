"""From the network's chances for each frame to the likeliest texts.

The line is cut at the spaces that the network is certain of. Each part gets its own CTC beam search,
and the language model then reweighs that part's readings. So a doubt in one word never crowds out
the readings of another.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from operator import itemgetter

import numpy as np

from strokewise.read.alphabet import AS_TYPED, UNREADABLE
from strokewise.read.frames import Floats32
from strokewise.read.language import Language

Guesses = list[tuple[str, float]]
"""Texts with their chances, likeliest first."""

BEAM = 24
# A character less likely than this in a frame is not tried there.
FAINTEST = 1e-3
CERTAIN_SPACE = 0.98
LANGUAGE_WEIGHT = 0.8
# A word that the network is this certain of stands, however unlike English it is.
CERTAIN_WORD = 0.95
GUESSES_KEPT = 6
_TYPING = str.maketrans(AS_TYPED)


def decode(log_chances: Floats32, alphabet: str, language: Language | None) -> Guesses:
    """The chances sum to less than 1 by the chance that the ink is unreadable or reads otherwise."""
    chances = np.exp(log_chances)
    chances[:, 1 + alphabet.index(UNREADABLE)] = 0
    cuts = np.flatnonzero(chances[:, 1 + alphabet.index(" ")] > CERTAIN_SPACE)
    parts = (_beam_search(part, alphabet) for part in np.split(chances, cuts) if len(part))
    guesses = combine(_reweigh(part, language) if language else part for part in parts)
    return _likeliest(((text.translate(_TYPING), chance) for text, chance in guesses), GUESSES_KEPT)


def combine(parts: Iterable[Guesses], separator: str = " ") -> Guesses:
    """The likeliest ways to read all the parts in turn."""
    whole = [("", 1.0)]
    for part in parts:
        whole = _likeliest(
            (
                (f"{start}{separator}{end}".strip(), first * second)
                for start, first in whole
                for end, second in part[:GUESSES_KEPT]
            ),
            GUESSES_KEPT,
        )
    return whole


def average(opinions: list[Guesses]) -> Guesses:
    return _likeliest(
        ((text, chance / len(opinions)) for each in opinions for text, chance in each), GUESSES_KEPT
    )


def _beam_search(chances: Floats32, alphabet: str) -> Guesses:
    # For each text so far, the chance of the paths that end in a blank and of those that do not.
    beam = {"": [1.0, 0.0]}
    for frame, blank in zip(chances[:, 1:], chances[:, 0].tolist(), strict=True):
        likely = [(alphabet[index], float(frame[index])) for index in np.flatnonzero(frame > FAINTEST)]
        grown: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for text, (closed, running) in beam.items():
            grown[text][0] += (closed + running) * blank
            for character, chance in likely:
                if text.endswith(character):
                    grown[text][1] += running * chance
                    grown[text + character][1] += closed * chance
                else:
                    grown[text + character][1] += (closed + running) * chance
        beam = dict(nlargest(BEAM, grown.items(), key=lambda item: sum(item[1])))
    return _likeliest(((" ".join(text.split()), sum(paths)) for text, paths in beam.items()), BEAM)


def _reweigh(guesses: Guesses, language: Language) -> Guesses:
    """Share out the guesses' total chance anew, unless the ink is clear."""
    total = sum(chance for _, chance in guesses)
    if not total or guesses[0][1] > CERTAIN_WORD:
        return guesses
    bonuses = language.bonuses([text for text, _ in guesses])
    weights = [
        chance * math.exp(LANGUAGE_WEIGHT * (bonus - max(bonuses)))
        for (_, chance), bonus in zip(guesses, bonuses, strict=True)
    ]
    scale = total / (sum(weights) or 1)
    return _likeliest(
        ((text, weight * scale) for (text, _), weight in zip(guesses, weights, strict=True)), BEAM
    )


def _likeliest(guesses: Iterable[tuple[str, float]], count: int) -> Guesses:
    merged: dict[str, float] = defaultdict(float)
    for text, chance in guesses:
        merged[text] += chance
    return nlargest(count, merged.items(), key=itemgetter(1))
