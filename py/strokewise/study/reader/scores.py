"""How well a reader reads transcribed ink."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from strokewise.ink import Page, Stroke
from strokewise.read import Reader

CALIBRATION_BINS = 10


def transcriptions(page: Page) -> Iterator[tuple[list[Stroke], str]]:
    """The strokes and text of each symbol that a person transcribed."""
    for symbol in page.symbols:
        if symbol.get("text") and symbol.get("kind") == "text":
            members = set(symbol["strokes"])
            yield [stroke for stroke in page.strokes if stroke.id in members], symbol["text"]


def edit_distance(first: str, second: str) -> int:
    row = list(range(len(second) + 1))
    for done, letter in enumerate(first, start=1):
        above, row = row, [done]
        for index, other in enumerate(second):
            row.append(min(above[index] + (letter != other), above[index + 1] + 1, row[index] + 1))
    return row[-1]


@dataclass
class Scores:
    """One entry for each text. Ink with no transcription has length 0, and counts only as sure or not."""

    lengths: list[int] = field(default_factory=list)
    errors: list[int] = field(default_factory=list)
    confidences: list[float] = field(default_factory=list)
    sure: list[bool] = field(default_factory=list)

    def cer(self, only_sure: bool = False) -> float:
        counted = np.array(self.sure, bool) | (not only_sure)
        return _share(np.dot(self.errors, counted), np.dot(self.lengths, counted))

    def exact(self) -> float:
        return _share(self._right().sum(), sum(map(bool, self.lengths)))

    def sure_share(self) -> float:
        return _share(sum(self.sure), len(self.sure))

    def calibration_error(self) -> float:
        """The mean gap between confidence and the share read exactly, over bins of confidence."""
        confidences = np.array(self.confidences) * np.array(self.lengths, bool)
        bins = (confidences * CALIBRATION_BINS).astype(np.intp).clip(max=CALIBRATION_BINS - 1)
        gaps = np.bincount(bins, confidences - self._right())
        return _share(np.abs(gaps).sum(), sum(map(bool, self.lengths)))

    def _right(self) -> np.ndarray:
        return np.logical_and(self.lengths, np.logical_not(self.errors))


def score(reader: Reader, pages: Iterable[Page]) -> Scores:
    """Read each transcribed symbol; or, if there is none at all, each whole page."""
    pages = list(pages)
    texts = [text for page in pages for text in transcriptions(page)]
    scores = Scores()
    for strokes, truth in texts or [(page.strokes, "") for page in pages]:
        reading = reader.read(strokes)
        scores.lengths.append(len(truth))
        scores.errors.append(edit_distance(truth, reading.text) if truth else 0)
        scores.confidences.append(reading.confidence)
        scores.sure.append(reading.sure)
    return scores


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else float("nan")
