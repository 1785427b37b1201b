"""Labels composed from pieces of real ink, to teach what English prose lacks.

The text comes from a general grammar of expressions, codes and capitals, filled with random letters
and the corpus's own words. No flowchart label goes into it.
"""

import string
from bisect import bisect
from collections.abc import Sequence
from operator import itemgetter
from typing import TypeVar

import numpy as np

from strokewise.ink import Floats
from strokewise.read.trace import Ink
from strokewise.study.reader.glyphs import DRAWN, ZONES, drawn, real_bars, real_characters

Item = TypeVar("Item")
Piece = tuple[Ink, str]

OPERATORS = (
    *"===========+++++----**//<<<>>>≤≥%^&|,,:",
    *["<=", "<=", ">=", ">=", "==", "==", "!=", ":=", "+=", "->"],
)
BRACKETS = [("(", ")")] * 5 + [("[", "]")] * 4 + [("{", "}"), ('"', '"')]
# Letters that often stand alone as variables come up more often.
# People avoid those that look like 0 and 1.
VARIABLES = (string.ascii_letters + string.ascii_lowercase + "abciiiijkmnnxxyABCΔΔ").translate(
    str.maketrans("", "", "oOlI")
)
DIGITS = string.digits + "00111122"
# Gaps, in x-heights. People leave room around an operator without meaning a space.
LETTER_GAP, OPERATOR_GAP, SPACE = (0.0, 0.55), (-0.1, 1.5), (0.55, 1.7)
# No character is wider than this many x-heights, whatever its piece's proportions.
WIDEST = 2.0
WIDTHS = {".": 0.2, "-": 1.0, "=": 1.0}
# The bottom and top of a power, which is transcribed as in x^2.
POWER_ZONE = (1.1, 2.0)
# Where a root's bar ends, the bracket of "sqrt(" closes.
ROOT_END: Piece = ([], ")")
# An operator is real ink this often, if the corpus holds enough of it to be varied.
REAL_SHARE, ENOUGH = 0.5, 20
# Writing that lies together in the corpus is mostly by one hand. This share of labels keeps to such ink,
# since a network learns to expect operators only among letters that do not match.
ONE_HAND_SHARE = 0.7


class Composer:
    def __init__(self, writing: Sequence[Piece], rng: np.random.Generator) -> None:
        self._rng = rng
        self._characters = real_characters(writing)
        self._bars = real_bars(writing)
        self._words = [
            (position, (ink, text))
            for position, (ink, text) in enumerate(writing)
            if text.isalpha() and 2 <= len(text) <= 8
        ]
        self._count = len(writing)
        self._hand: int | None = None

    def label(self) -> Piece:
        """Random text and its ink. Characters that there is no ink for are left out of both."""
        self._hand = int(self._rng.integers(self._count)) if self._chance(ONE_HAND_SHARE) else None
        form = self._pick((self._statement,) * 7 + (self._phrase,) * 3 + (self._code,))
        return self._set(form())

    def _statement(self) -> list[Piece]:
        pieces = self._word() + self._spell(" ") if self._chance(0.3) else []
        pieces += self._term()
        for _ in range(self._pick((0, 1, 1, 1, 2, 2))):
            pieces += self._spell(self._pick(OPERATORS)) + self._term()
        ending = self._pick((*"?????;!=", "++", "++", "--")) if self._chance(0.2) else ""
        return self._spell(self._pick(OPERATORS) if self._chance(0.03) else "") + pieces + self._spell(ending)

    def _term(self, nested: bool = False) -> list[Piece]:
        if not nested and self._chance(0.04):
            return [*self._spell("√"), *self._inner(), ROOT_END]
        if self._chance(0.3):
            return self._spell(self._number())
        is_word = self._chance(0.1 if nested else 0.3)
        name = self._word() if is_word else self._spell(self._pick(VARIABLES))
        if self._chance(0.08):
            name += self._spell(self._pick("___.")) + self._word()
        elif self._chance(0.08):
            name += self._spell(self._pick(DIGITS if is_word else DIGITS + VARIABLES[:26]))
        elif self._chance(0.06):
            name += [(ink, f"^{text}") for ink, text in self._spell(self._pick("22223nk"))]
        if nested or self._chance(0.68):
            return name
        opening, closing = map(self._spell, self._pick(BRACKETS))
        return (name if self._chance(0.8) else []) + opening + self._inner() + closing

    def _inner(self) -> list[Piece]:
        inner = self._term(nested=True)
        if self._chance(0.4):
            inner += self._spell(self._pick("++--,,*/")) + self._term(nested=True)
        return inner

    def _number(self) -> str:
        digits = "".join(self._pick(DIGITS) for _ in range(self._pick((1, 1, 1, 1, 2, 2, 3))))
        return f"{digits}.{self._pick(DIGITS)}" if self._chance(0.08) else digits

    def _phrase(self) -> list[Piece]:
        case = self._pick((str.upper, str.upper, str.upper, str.capitalize, str.capitalize, None))
        pieces = []
        for _ in range(self._pick((1, 1, 1, 2))):
            word = self._word()
            pieces += self._spell(case("".join(text for _, text in word))) if case else word
            pieces += self._spell(" ")
        return pieces[:-1] + self._spell(self._pick("??:!") if self._chance(0.1) else "")

    def _code(self) -> list[Piece]:
        letters = self._pick((string.ascii_uppercase, string.ascii_lowercase, string.ascii_letters))
        choices = letters + string.digits * 2 + "-_/.:#@$%&\\"
        return self._spell("".join(self._pick(choices) for _ in range(self._rng.integers(2, 8))))

    def _word(self) -> list[Piece]:
        return [self._by_hand(self._words, 30)] if self._words else []

    def _by_hand(self, items: Sequence[tuple[int, Item]], choice: int) -> Item:
        """One of about `choice` items that lie nearest in the corpus to this label's hand."""
        if self._hand is None:
            return self._pick(items)[1]
        start = max(0, bisect(items, self._hand, key=itemgetter(0)) - choice // 2)
        return self._pick(items[start : start + choice])[1]

    def _spell(self, text: str) -> list[Piece]:
        pieces: list[Piece] = []
        for character in text:
            real = self._characters.get(character, [])
            if character == " ":
                pieces.append(([], character))
            elif character in DRAWN and not (len(real) >= ENOUGH and self._chance(REAL_SHARE)):
                pieces.append((drawn(character, self._bars, self._rng), character))
            elif real:
                pieces.append((self._by_hand(real, 4), character))
        return pieces

    def _set(self, pieces: list[Piece]) -> Piece:
        """Scale each piece to the zones of its characters, and stand them in a row."""
        rng = self._rng
        line: list[Floats] = []
        tallness, letter_gap = rng.uniform(0.6, 1.7), rng.uniform(*LETTER_GAP)
        operator_gap = max(letter_gap, rng.uniform(*OPERATOR_GAP))
        digit_size, operator_size = rng.uniform(0.65, 1.1), rng.uniform(0.6, 1.2)
        x, last, root = 0.0, "", 0
        for ink, text in pieces:
            if not ink:
                if text == " ":
                    x += rng.uniform(*SPACE)
                else:
                    x += rng.uniform(-0.2, 0.6)
                    line[root] = np.vstack((line[root], (x, line[root][-1, 1] + rng.normal(0, 0.15))))
                continue
            if text == "√":
                root = len(line)
            is_raised = text[0] == "^" and len(text) > 1
            zones = [POWER_ZONE] if is_raised else [ZONES[character] for character in text]
            bottom, top = min(zone[0] for zone in zones), max(zone[1] for zone in zones)
            middle, height = (top + bottom) / 2 + rng.normal(0, 0.1 if text.isalnum() else 0.16), top - bottom
            if top > 1.2:
                middle += (top - 1) * (tallness - 1) / 2
                height += (top - 1) * (tallness - 1) * (bottom < 1)
            points = np.concatenate(ink)
            low, size = points.min(axis=0), np.ptp(points, axis=0) + 1e-9
            widest = WIDTHS.get(text, WIDEST * len(text))
            scale = min(height / size[1], widest / size[0]) * rng.lognormal(
                0, 0.12 if text.isalpha() else 0.22
            )
            if text.isdigit():
                middle, scale = middle * digit_size, scale * digit_size
            elif text in OPERATORS:
                scale *= operator_size if text in "=-*" else rng.uniform(0.7, 1.4)
            beside_operator = any(part in OPERATORS or part == "?" for part in (text, last)) and text != ","
            x += (operator_gap if beside_operator else letter_gap) * rng.uniform(0.3, 1.5)
            line += [(stroke - low) * scale + (x, -middle - size[1] * scale / 2) for stroke in ink]
            x, last = x + size[0] * scale, text
        return line, "".join(text for _, text in pieces).strip()

    def _pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._rng.random() * len(items))]

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability
