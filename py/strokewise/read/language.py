"""A small model of English words, which only settles doubts between readings.

It gives a word a bonus: how much likelier the word is as English than as a string of random
letters. The bonus has a floor, since any word may be a name.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from strokewise.ink import Json

# Shares of words that are listed, that are only spelt like English, and that are anything at all.
LISTED, SPELT, ANYTHING = 0.8, 0.18, 0.02
# The chance of each letter in a random string.
RANDOM_LETTER = 1 / 14
# What a word such as "tHe" loses for mixing its cases.
MIXED_CASE = -2.0
# In a formula or a code only words this long count, so that "a+e" gains nothing by becoming "ate".
LEAST_IN_CODE = 4
# Chances are stored as whole numbers of this many nats.
GRAIN = 0.25
# Each context counts as having seen this many letters spread as in the next shorter context.
SMOOTHING = 8

_WORD = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")
_PROSE = re.compile(r"""["'(]*[A-Za-z]+(?:['-][A-Za-z]+)*[.,;:!?"')]*|[-.,;:!?"']*""")
_SYMBOLS = " 'abcdefghijklmnopqrstuvwxyz"
_INDEX = {symbol: index for index, symbol in enumerate(_SYMBOLS)}


def is_prose(text: str) -> bool:
    """False if any word holds a digit or an operator, as formulas and codes do."""
    return all(_PROSE.fullmatch(word) for word in text.split())


class Language:
    def __init__(self, packed: Json) -> None:
        self._trigrams = packed["trigrams"].tolist()
        self._costs = {word: int(cost) for cost, words in packed["words"].items() for word in words.split()}

    def bonuses(self, readings: Sequence[str]) -> list[float]:
        """For rival readings of the same ink, the likeliest first."""
        if is_prose(readings[0]):
            return [sum(map(self._word_bonus, _WORD.findall(text))) for text in readings]
        # No digit of a code gives way to a letter for the sake of English.
        digits = [list(filter(str.isdigit, text)) for text in readings]
        return [
            self._bonus_in_code(text) * (own == digits[0]) for text, own in zip(readings, digits, strict=True)
        ]

    def _bonus_in_code(self, text: str) -> float:
        """Nothing is lost by not being English here."""
        words = (word for word in _WORD.findall(text) if len(word) >= LEAST_IN_CODE)
        return sum(max(self._word_bonus(word), 0) for word in words)

    def _word_bonus(self, written: str) -> float:
        word = written.lower()
        random = (len(word) + 1) * math.log(RANDOM_LETTER)
        spelling = sum(self._trigrams[a][b][c] for a, b, c in _trigrams(word))
        odds = ANYTHING + SPELT * math.exp(min(-GRAIN * spelling - random, 50))
        if word in self._costs:
            odds += LISTED * math.exp(min(-GRAIN * self._costs[word] - random, 50))
        return math.log(odds) + (0 if written.isupper() or written[1:] == word[1:] else MIXED_CASE)


def learn_language(texts: Iterable[str]) -> Json:
    """What `Language` takes: each word of `texts` by its cost, and letter trigrams for other words."""
    counts = Counter(word.lower() for text in texts for word in _WORD.findall(text))
    total = counts.total()
    costs = sorted((round(-math.log(count / total) / GRAIN), word) for word, count in counts.items())
    seen = np.zeros((len(_SYMBOLS),) * 3)
    for word in counts:
        for trigram in _trigrams(word):
            seen[trigram] += 1
    chances = np.full(len(_SYMBOLS), 1 / len(_SYMBOLS))
    for level in (seen.sum(axis=(0, 1)), seen.sum(axis=0), seen):
        chances = (level + SMOOTHING * chances) / (level.sum(axis=-1, keepdims=True) + SMOOTHING)
    return {
        "words": {
            str(cost): " ".join(word for _, word in group)
            for cost, group in groupby(costs, lambda pair: pair[0])
        },
        "trigrams": np.round(-np.log(chances) / GRAIN).astype(np.uint8),
    }


def _trigrams(word: str) -> Iterable[tuple[int, int, int]]:
    symbols = [_INDEX[symbol] for symbol in f"  {word} "]
    return zip(symbols, symbols[1:], symbols[2:], strict=False)
