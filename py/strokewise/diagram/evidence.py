"""What the link network makes of a page, before any stroke is given to a symbol."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from strokewise.diagram.cues import pair_cues, stroke_cues
from strokewise.diagram.networks import LEVELS, Chunk, Networks
from strokewise.diagram.paths import Paths, chunks
from strokewise.ink import Floats, Ints, Steps
from strokewise.ink.steps import portion

Group = tuple[int, ...]
"""Positions of strokes on the page, in order."""


@dataclass(frozen=True)
class Evidence:
    paths: Paths
    uses: Floats
    """Each stroke's probability of each of `USES`."""
    pointing: Floats
    """For a stroke of a shaft: the probability of a head toward its start, and toward its end."""
    odds: Floats
    """Shape (strokes, neighbours, `LEVELS`): log-odds that the two belong together, the same both ways."""


def chance(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def softmax(log_odds: Floats) -> Floats:
    weights = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def measure(paths: Paths) -> Iterator[Chunk]:
    for rows in chunks(len(paths)):
        neighbours = paths.neighbours[rows]
        absent = neighbours == np.arange(rows.start, rows.stop)[:, None]
        yield Chunk(
            stroke_cues(paths, rows),
            pair_cues(paths, rows),
            neighbours,
            absent[..., None].astype(np.float32),
        )


def gather_evidence(paths: Paths, networks: Networks) -> Steps[Evidence]:
    measured = []
    for chunk in measure(paths):
        measured.append(chunk)
        yield 0.5 * len(measured) / len(chunks(len(paths)))
    uses, pointing, odds = yield from portion(networks.link(measured), 0.5, 1)
    _, pair, count = np.unique(_pair_keys(paths).ravel(), return_inverse=True, return_counts=True)
    means = np.stack([np.bincount(pair, level) / count for level in odds.reshape(-1, len(LEVELS)).T], axis=1)
    return Evidence(paths, softmax(uses.astype(float)), chance(pointing), means[pair].reshape(odds.shape))


def links_among(evidence: Evidence, members: Sequence[int], level: int) -> list[tuple[float, int, int]]:
    """The log-odds and the two strokes of each link between `members`, strongest first."""
    paths = evidence.paths
    rows = np.array(members, np.intp)
    inside = np.zeros(len(paths), bool)
    inside[rows] = True
    neighbours = paths.neighbours[rows]
    linked = inside[neighbours] & (neighbours != rows[:, None])
    keys, first = np.unique(_pair_keys(paths)[rows][linked], return_index=True)
    odds = evidence.odds[rows, :, level][linked][first]
    order = (-odds).argsort(kind="stable")
    earlier, later = np.divmod(keys[order], len(paths))
    return list(zip(odds[order].tolist(), earlier.tolist(), later.tolist(), strict=True))


def _pair_keys(paths: Paths) -> Ints:
    own = np.arange(len(paths))[:, None]
    return np.asarray(np.minimum(own, paths.neighbours) * len(paths) + np.maximum(own, paths.neighbours))
