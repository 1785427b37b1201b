"""The recogniser's two small networks. The same code runs on NumPy arrays and, to train, on PyTorch tensors.

The link network keeps a state for each stroke and a link to each of its neighbours. In each round a
link is updated from the states at its two ends, and a state from its links. At the end a state
tells what its stroke is used for, and a link whether its two strokes belong together.

The group network looks at one proposed group of strokes, and tells whether it is one whole symbol,
and of which kind.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from strokewise.diagram.clean import CONNECTOR_KINDS, NODE_KINDS
from strokewise.divide.network import NUMPY, Array, Operations
from strokewise.ink import Steps

USES = ("text", "outline", "shaft", "head", "drawing")
TEXT, OUTLINE, SHAFT, HEAD, DRAWING = range(len(USES))
LEVELS = ("symbol", "line", "word")
"""What two strokes may share. For writing, the symbol is the label."""
SYMBOL, LINE, WORD = range(len(LEVELS))
KINDS = (*NODE_KINDS, *CONNECTOR_KINDS)

ROUNDS = 4
_STROKE_CUES, _PAIR_CUES, _GROUP_CUES = 99, 49, 215
_STATE, _LINK, _HIDDEN = 64, 40, 96
_GROUP_HIDDEN = 160, 80
_SILENCE = -1e4
"""Added to the link to a neighbour who is not there, so that no message gets through it."""


def link_layers() -> dict[str, tuple[int, int]]:
    """Each layer's inputs and outputs. Its weights are a matrix `name` and a vector `name_bias`."""
    layers = {
        "stroke": (_STROKE_CUES, _HIDDEN),
        "state": (_HIDDEN, _STATE),
        "pair": (_PAIR_CUES, _STATE),
        "link": (_STATE, _LINK),
        "use": (_STATE, len(USES) + 2),
        "share": (_LINK, len(LEVELS)),
    }
    for round_ in range(ROUNDS + 1):
        layers |= {f"ends{round_}": (_STATE, 2 * _LINK), f"relink{round_}": (_LINK, _LINK)}
    for round_ in range(ROUNDS):
        layers |= {f"hear{round_}": (_STATE + 2 * _LINK, _HIDDEN), f"update{round_}": (_HIDDEN, _STATE)}
    return layers


def group_layers() -> dict[str, tuple[int, int]]:
    first, second = _GROUP_HIDDEN
    return {"group": (_GROUP_CUES, first), "symbol": (first, second), "verdict": (second, len(KINDS) + 2)}


@dataclass(frozen=True)
class Chunk:
    """Consecutive strokes, as the link network takes them."""

    strokes: Array
    pairs: Array
    neighbours: Array
    absent: Array
    """Shape (strokes, neighbours, 1): one where there is no neighbour, else zero."""


class Networks:
    def __init__(self, weights: Mapping[str, Array], operations: Operations = NUMPY) -> None:
        self._weights = weights
        self._ops = operations

    def link(self, chunks: Sequence[Chunk]) -> Steps[tuple[Array, Array, Array]]:
        """Log-odds of each stroke's `USES`, of a head toward either end, and of its links' `LEVELS`."""
        states, links = [], []
        for chunk in chunks:
            states.append(self._layer("state", self._hidden("stroke", chunk.strokes)))
            links.append(self._layer("link", self._hidden("pair", chunk.pairs)) + _SILENCE * chunk.absent)
            yield 0.0
        shared = []
        for round_ in range(ROUNDS + 1):
            ends = [self._layer(f"ends{round_}", _normalised(state)) for state in states]
            far_ends = self._stack([both[:, _LINK:] for both in ends])
            for index, chunk in enumerate(chunks):
                near_end = ends[index][:, None, :_LINK]
                messages = self._ops.relu(
                    links[index] + near_end + self._ops.take(far_ends, chunk.neighbours)
                )
                if round_ == ROUNDS:
                    shared.append(self._layer("share", self._hidden(f"relink{round_}", messages)))
                else:
                    links[index] = links[index] + self._layer(f"relink{round_}", messages)
                    states[index] = self._update(round_, states[index], messages)
                yield (round_ + index / len(chunks)) / (ROUNDS + 1)
        outputs = self._layer("use", _normalised(self._stack(states)))
        return outputs[:, : len(USES)], outputs[:, len(USES) :], self._stack(shared)

    def judge(self, groups: Array) -> tuple[Array, Array, Array]:
        """Log-odds for each group: of its `KINDS`, of being one whole symbol, and of being dashed."""
        outputs = self._layer("verdict", self._hidden("symbol", self._hidden("group", groups)))
        return outputs[:, : len(KINDS)], outputs[:, -2], outputs[:, -1]

    def _update(self, round_: int, state: Array, messages: Array) -> Array:
        heard = self._ops.join(
            (_normalised(state), messages.sum(1) / messages.shape[1], self._ops.loudest(messages))
        )
        return state + self._layer(f"update{round_}", self._hidden(f"hear{round_}", heard))

    @staticmethod
    def _stack(parts: list[Array]) -> Array:
        """Training takes each batch as one chunk, so only NumPy arrays are ever joined."""
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def _hidden(self, name: str, inputs: Array) -> Array:
        return self._ops.relu(self._layer(name, inputs))

    def _layer(self, name: str, inputs: Array) -> Array:
        weights = self._weights[name]
        outputs = inputs.reshape(-1, len(weights)) @ weights + self._weights[f"{name}_bias"]
        return outputs.reshape(*inputs.shape[:-1], weights.shape[1])


def _normalised(state: Array) -> Array:
    return state / ((state * state).mean(1)[:, None] + 1e-3) ** 0.5
