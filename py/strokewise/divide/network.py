"""The small network that feeds the default divider's trees.

Each stroke starts with a state made from its own trajectory and form. In each round it hears a
message from every neighbour, shaped by how the two stand to each other, and updates its state.
After `ROUNDS` rounds a state depends on nothing more than `ROUNDS` neighbours away.

The same code runs on NumPy arrays, to divide, and on PyTorch tensors, to train.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from strokewise.features.form import FORM, TRAJECTORY_CHANNELS, TRAJECTORY_SEGMENTS
from strokewise.features.neighbours import NOBODY
from strokewise.features.relations import RELATIONS

Array = Any
"""A NumPy array or a PyTorch tensor."""

ROUNDS = 4
STATE = 64
MESSAGE = 48
_HIDDEN = 96
_PATCH = 4
_FINE, _COARSE = 32, 64
_COARSE_PATCHES = TRAJECTORY_SEGMENTS // (2 * _PATCH)
_SILENCE = -1e4
"""The link to a neighbour who is not there: no message gets through it."""

LAYERS = {
    "fine": (_PATCH * TRAJECTORY_CHANNELS, _FINE),
    "coarse": (_PATCH * _FINE, _COARSE),
    "form": (_COARSE_PATCHES * _COARSE + len(FORM), 3 * STATE),
    "state": (3 * STATE, STATE),
    "relation": (len(RELATIONS), _HIDDEN),
    "link": (_HIDDEN, MESSAGE),
    **{f"voice{round_}": (STATE, 2 * MESSAGE) for round_ in range(ROUNDS)},
    **{f"hear{round_}": (STATE + 2 * MESSAGE, _HIDDEN) for round_ in range(ROUNDS)},
    **{f"update{round_}": (_HIDDEN, STATE) for round_ in range(ROUNDS)},
    "verdict": (STATE, 1),
}
"""Each layer's inputs and outputs. Its weights are a matrix `name` and a vector `name_bias`."""


@dataclass(frozen=True)
class Operations:
    """The few operations that NumPy and PyTorch spell differently."""

    relu: Callable[[Array], Array]
    where: Callable[[Array, float, Array], Array]
    join: Callable[[tuple[Array, ...]], Array]
    """Concatenates along the last axis."""
    loudest: Callable[[Array], Array]
    """The maximum along axis 1."""
    take: Callable[[Array, Array], Array]
    """Rows by position."""


NUMPY = Operations(
    relu=partial(np.maximum, 0),
    where=np.where,
    join=partial(np.concatenate, axis=-1),
    loudest=partial(np.maximum.reduce, axis=1),
    take=partial(np.take, axis=0),
)


class Network:
    def __init__(self, weights: Mapping[str, Array], operations: Operations = NUMPY) -> None:
        self._weights = weights
        self._ops = operations

    def states(self, form: Array, trajectory: Array, relations: Array, neighbours: Array) -> list[Array]:
        """The states of a whole batch of strokes, before the first round and after each."""
        states = [self.begin(form, trajectory)]
        links = self.link(relations, neighbours == NOBODY)
        positions = neighbours.clip(0)
        for round_ in range(ROUNDS):
            voices = self.voice(round_, states[-1])
            said = self._ops.take(voices[:, :MESSAGE], positions)
            states.append(self.update(round_, states[-1], voices[:, MESSAGE:], said, links))
        return states

    def begin(self, form: Array, trajectory: Array) -> Array:
        """Each stroke's state before it hears from any other."""
        count = len(form)
        # Patches overlap by half, so that no corner falls only on a boundary between two.
        halves = trajectory.reshape(count, -1, _PATCH // 2 * TRAJECTORY_CHANNELS)
        shifted = halves[:, [*range(1, halves.shape[1]), -1]]
        fine = self._hidden("fine", self._ops.join((halves, shifted)))
        coarse = self._hidden("coarse", fine.reshape(count, _COARSE_PATCHES, -1))
        return self._layer("state", self._hidden("form", self._ops.join((coarse.reshape(count, -1), form))))

    def link(self, relations: Array, absent: Array) -> Array:
        """Shape (strokes, neighbours, `MESSAGE`): how each relation shapes a message."""
        links = self._layer("link", self._hidden("relation", relations))
        return self._ops.where(absent[..., None], _SILENCE, links)

    def voice(self, round_: int, state: Array) -> Array:
        """Shape (strokes, 2 * `MESSAGE`): what each stroke says, then what it listens for."""
        return self._layer(f"voice{round_}", _normalised(state))

    def update(self, round_: int, state: Array, listening: Array, said: Array, links: Array) -> Array:
        """The next state, from what each stroke listens for and what its neighbours said."""
        messages = self._ops.relu(links + said + listening[:, None])
        heard = self._ops.join((_normalised(state), messages.sum(1) / 8, self._ops.loudest(messages)))
        return state + self._layer(f"update{round_}", self._hidden(f"hear{round_}", heard))

    def verdict(self, state: Array) -> Array:
        """The network's own log-odds of text."""
        return self._layer("verdict", state)[:, 0]

    def _hidden(self, name: str, inputs: Array) -> Array:
        return self._ops.relu(self._layer(name, inputs))

    def _layer(self, name: str, inputs: Array) -> Array:
        outputs = inputs.reshape(-1, inputs.shape[-1]) @ self._weights[name] + self._weights[f"{name}_bias"]
        return outputs.reshape(*inputs.shape[:-1], -1)


def _normalised(state: Array) -> Array:
    return state / ((state * state).sum(1)[:, None] / STATE + 1e-3) ** 0.5
