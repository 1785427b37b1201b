"""What weighed most in the default divider's answer for one stroke.

Start from a stroke of which nothing is known, and put back its measures and neighbours one at a
time. Each is credited with the change that it makes to the log-odds of text, averaged over several
orders: an estimate of its Shapley value.
"""

import numpy as np

from strokewise.divide.default_model import DefaultModel, tree_rows
from strokewise.divide.network import MESSAGE, ROUNDS
from strokewise.divide.sheet import Sheet
from strokewise.features.form import FORM, measure_form
from strokewise.features.neighbours import IN_ORDER, NEAREST, NOBODY
from strokewise.features.relations import measure_relations
from strokewise.features.traces import trace
from strokewise.ink import Stroke

_COMPANY = ("strokes drawn just before", "strokes drawn just after", "strokes nearby")
EVIDENCE = (*FORM, "path of the pen", *_COMPANY)
_COMPANY_OF_NEIGHBOUR = np.concatenate((IN_ORDER > 0, np.full(NEAREST, 2))) + len(FORM) + 1
_STRIDES = (1, 5, 7, 11)
"""Each shares no factor with the amount of evidence, so it and its reverse give two fixed orders."""


def weigh_evidence(
    model: DefaultModel, sheet: Sheet, stroke: Stroke, row: int, units_per_mm: float
) -> dict[str, float]:
    """Log-odds toward text for each of `EVIDENCE`. Neighbours keep their states from the sheet."""
    count = len(EVIDENCE)
    forward = np.outer(_STRIDES, np.arange(count)) % count
    turns = np.concatenate((forward, count - 1 - forward))
    known = (turns[:, None, :] < np.arange(count + 1)[:, None]).reshape(-1, count)

    network, neighbours = model.network, sheet.columns["neighbours"][[row]]
    form, trajectory = measure_form(*trace([stroke], units_per_mm))
    form = form * known[:, : len(FORM)]
    state = network.begin(form, trajectory * known[:, len(FORM), None, None])
    relations = measure_relations(sheet.columns["traces"], np.array([row]), neighbours)
    links = network.link(relations, (neighbours == NOBODY) | ~known[:, _COMPANY_OF_NEIGHBOUR])
    for round_ in range(ROUNDS):
        said = sheet.columns["voices"][neighbours, round_, 0]
        state = network.update(round_, state, network.voice(round_, state)[:, MESSAGE:], said, links)

    changes = np.diff(model.trees.scores(tree_rows(network, form, state)).reshape(len(turns), -1))
    return dict(zip(EVIDENCE, np.take_along_axis(changes, turns, axis=1).mean(axis=0).tolist(), strict=True))
