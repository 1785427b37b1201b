from collections import Counter
from itertools import groupby, product

import numpy as np
import pytest

from strokewise.read import reading_order
from strokewise.read.alphabet import ALPHABET, UNREADABLE
from strokewise.read.decode import Guesses, decode
from strokewise.read.language import Language, learn_language
from strokewise.study.reader.scores import Scores, edit_distance

ENGLISH = Language(learn_language(["the cat and the hat", "it is it", "john", "total"]))


def decoded(*letters: str | dict[str, float], language: Language | None = ENGLISH) -> Guesses:
    """Decode one frame for each letter, or for each choice of letters, with blank frames between."""
    frames = [
        frame for part in letters for frame in ([part] if isinstance(part, dict) else [{c: 1} for c in part])
    ]
    chances = np.full((2 * len(frames), 1 + len(ALPHABET)), 1e-12, np.float32)
    chances[1::2, 0] = 1
    for row, frame in zip(chances[::2], frames, strict=True):
        row[[1 + ALPHABET.index(letter) for letter in frame]] = list(frame.values())
    return decode(np.log(chances), ALPHABET, language)


@pytest.mark.parametrize("seed", range(5))
def test_a_texts_chance_is_the_sum_over_all_its_alignments(seed: int) -> None:
    chances = np.random.default_rng(seed).dirichlet([4, 4, 4], 4)
    exact: Counter[str] = Counter()
    for path in product(range(3), repeat=4):
        exact["".join(("", "a", "b")[label] for label, _ in groupby(path))] += chances[range(4), path].prod()
    padded = np.pad(chances, ((0, 0), (0, 2)), constant_values=1e-12).astype(np.float32)
    guesses = decode(np.log(padded), f"ab {UNREADABLE}", None)
    assert dict(guesses) == pytest.approx(dict(exact.most_common(len(guesses))), rel=1e-4)


def test_english_settles_a_doubt() -> None:
    doubt = ("t", {"k": 0.6, "h": 0.4}, "e cat")
    assert [text for text, _ in decoded(*doubt)[:2]] == ["the cat", "tke cat"]
    assert decoded(*doubt, language=None)[0][0] == "tke cat"


def test_english_does_not_overrule_a_clearly_written_name() -> None:
    assert decoded("Joh", {"m": 0.998, "n": 0.002})[0][0] == "Johm"


def test_english_leaves_formulas_and_codes_alone() -> None:
    assert decoded("i", {"+": 0.55, "t": 0.45})[0] == ("i+", pytest.approx(0.55))
    assert decoded("the c", {"4": 0.55, "a": 0.45}, "t")[0][0] == "the c4t"
    assert decoded("t", {"0": 0.55, "o": 0.45}, "tal")[0][0] == "t0tal"
    assert decoded("n=", {"+": 0.55, "t": 0.45}, "he")[0][0] == "n=+he"


def test_english_settles_a_doubt_in_a_long_word_of_a_formula() -> None:
    assert decoded("to", {"+": 0.55, "t": 0.45}, "al=0")[0][0] == "total=0"


def test_signs_are_given_as_they_are_typed() -> None:
    assert decoded("√Δ)≤x")[0][0] == "sqrt(delta)<=x"


def test_unreadable_ink_lowers_the_chance_but_is_never_printed() -> None:
    assert decoded({UNREADABLE: 0.9, "K": 0.1})[0] == ("K", pytest.approx(0.1))


def test_labels_are_ordered_in_rows_from_the_top_left() -> None:
    right, left, below = (50, 0, 90, 10), (0, 3, 40, 13), (0, 20, 40, 30)
    assert reading_order([below, right, left]) == [2, 1, 0]
    assert reading_order([]) == []


def test_a_tall_label_does_not_merge_the_rows_beside_it() -> None:
    tall, upper, lower = (0, 0, 10, 100), (30, 5, 60, 15), (20, 40, 60, 50)
    assert reading_order([lower, upper, tall]) == [2, 1, 0]


@pytest.mark.parametrize(
    ("first", "second", "edits"), [("kitten", "sitting", 3), ("", "ab", 2), ("a B", "ab", 2)]
)
def test_edit_distance_counts_case_and_spaces(first: str, second: str, edits: int) -> None:
    assert edit_distance(first, second) == edit_distance(second, first) == edits


def test_errors_are_summed_over_the_set_before_dividing() -> None:
    scores = Scores(lengths=[1, 9], errors=[1, 0], confidences=[0.3, 0.9], sure=[False, True])
    assert (scores.cer(), scores.cer(only_sure=True), scores.exact()) == (0.1, 0, 0.5)
    assert scores.calibration_error() == pytest.approx(0.2)
