"""The default divider's work on one page, kept between edits so that an edit costs only what it affects.

Work goes in stages: trace the stroke, find its neighbours, link it to them, then one stage for each
round of the network. Each stage marks what it has outdated in the next. Those marks are the only
record of what is left to do, so an update may be dropped between any two steps.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from strokewise.divide.default_model import DefaultModel, tree_rows
from strokewise.divide.network import MESSAGE, ROUNDS, STATE
from strokewise.features.form import FORM, measure_form
from strokewise.features.neighbours import IN_ORDER, NEIGHBOURS, NOBODY, WINDOW, distances, find_neighbours
from strokewise.features.relations import measure_relations
from strokewise.features.traces import TRACE, trace
from strokewise.ink import Floats, Ints, Page, Steps, Stroke

_TRACE, _SEARCH, _LINK, _FIRST_ROUND = range(4)
_STAGES = _FIRST_ROUND + ROUNDS
_ROWS_A_STEP = 128
"""Few enough to stay in the processor's cache, and to let a new stroke in between steps."""
_NEW = -1

# Single precision halves the memory. Every value is rounded the same way whenever it is computed.
_COLUMNS = {
    "stale": np.dtype((bool, _STAGES)),
    "traces": TRACE,
    "form": np.dtype((np.float32, len(FORM))),
    "neighbours": np.dtype((np.intp, NEIGHBOURS)),
    "farthest": np.dtype(np.float64),
    "links": np.dtype((np.float32, (NEIGHBOURS, MESSAGE))),
    "states": np.dtype((np.float32, (ROUNDS, STATE))),
    "voices": np.dtype((np.float32, (ROUNDS, 2, MESSAGE))),
    "p_text": np.dtype(np.float64),
}


class Sheet:
    """One row a stroke, in drawing order, in each of the arrays named in `_COLUMNS`."""

    def __init__(self, model: DefaultModel) -> None:
        self._model = model
        self._strokes: list[Stroke] = []
        self._units_per_mm = 0.0
        self._spare = {name: np.zeros(0, dtype) for name, dtype in _COLUMNS.items()}
        self.columns = dict(self._spare)

    def update(self, page: Page) -> Steps[Floats]:
        """`p_text` for every stroke, the same as a new sheet would give."""
        self._take_in(page)
        rounds = [partial(self._run_round, round_) for round_ in range(ROUNDS)]
        stages: list[Callable[[Ints], None]] = [self._trace, self._search, self._link, *rounds]
        for stage, run in enumerate(stages):
            stale = self.columns["stale"][:, stage].nonzero()[0]
            for start in range(0, len(stale), _ROWS_A_STEP):
                rows = stale[start : start + _ROWS_A_STEP]
                run(rows)
                self.columns["stale"][rows, stage] = False
                if len(stale) > _ROWS_A_STEP:
                    yield (stage + (start + len(rows)) / len(stale)) / _STAGES
        return self.columns["p_text"].copy()

    def _take_in(self, page: Page) -> None:
        if page.units_per_mm != self._units_per_mm:
            self._strokes, self._units_per_mm = [], page.units_per_mm
        before, count = len(self._strokes), len(page.strokes)
        if page.strokes[:before] == self._strokes:
            self._resize(count)
            self.columns["stale"][before:] = True
        else:
            self._rearrange(page.strokes)
        self._strokes = list(page.strokes)

    def _resize(self, count: int) -> None:
        if count > len(self._spare["stale"]):
            for name, dtype in _COLUMNS.items():
                self._spare[name] = np.zeros(count + count // 4 + _ROWS_A_STEP, dtype)
                self._spare[name][: len(self.columns[name])] = self.columns[name]
        self.columns = {name: column[:count] for name, column in self._spare.items()}

    def _rearrange(self, strokes: list[Stroke]) -> None:
        """Move each stroke's row to its new position, and mark the search as stale around every change."""
        before = len(self._strokes)
        old_position = {stroke: position for position, stroke in enumerate(self._strokes)}
        sources = np.array([old_position.get(stroke, _NEW) for stroke in strokes], np.intp)
        # A stroke that has jumped in drawing order stands otherwise to all its neighbours.
        sources[1:][sources[1:] <= np.maximum.accumulate(sources)[:-1]] = _NEW
        kept = (sources != _NEW).nonzero()[0]
        moved = kept[sources[kept] != kept]
        self._resize(len(strokes))
        for column in self._spare.values():
            column[moved] = column[sources[moved]]

        stale, neighbours = self.columns["stale"], self.columns["neighbours"]
        stale[sources == _NEW] = True
        # The extra last entry lets NOBODY map to itself.
        new_position = np.full(before + 1, NOBODY)
        new_position[sources[kept]] = kept
        searched = kept[~stale[kept, _TRACE]]
        old_neighbours = neighbours[searched].clip(max=before)
        neighbours[searched] = new_position[old_neighbours]
        stale[searched, _LINK] |= ((neighbours[searched] == NOBODY) != (old_neighbours == NOBODY)).any(axis=1)
        for seam in (np.diff(sources, prepend=-1, append=before) != 1).nonzero()[0]:
            stale[max(seam - WINDOW, 0) : seam + WINDOW + 1, _SEARCH] = True

    def _trace(self, rows: Ints) -> None:
        paths, traces = trace([self._strokes[row] for row in rows], self._units_per_mm)
        form, trajectory = measure_form(paths, traces)
        self.columns["traces"][rows] = traces
        self.columns["form"][rows] = form
        self._set_state(0, rows, self._model.network.begin(form, trajectory))

        stale, around = self.columns["stale"], _around(rows)
        stale[max(rows[0] - IN_ORDER.max(), 0) : rows[-1], _SEARCH] = True
        settled = (~stale[around, _SEARCH]).nonzero()[0] + around.start
        apart = distances(self.columns["traces"], settled, np.broadcast_to(rows, (len(settled), len(rows))))
        stale[settled, _SEARCH] = apart.min(axis=1) < self.columns["farthest"][settled] * (1 + 1e-6)

    def _search(self, rows: Ints) -> None:
        neighbours, self.columns["farthest"][rows] = find_neighbours(self.columns["traces"], rows)
        self.columns["stale"][rows, _LINK] |= (neighbours != self.columns["neighbours"][rows]).any(axis=1)
        self.columns["neighbours"][rows] = neighbours

    def _link(self, rows: Ints) -> None:
        neighbours = self.columns["neighbours"][rows]
        relations = measure_relations(self.columns["traces"], rows, neighbours)
        self.columns["links"][rows] = self._model.network.link(relations, neighbours == NOBODY)
        self.columns["stale"][rows, _FIRST_ROUND:] = True

    def _run_round(self, round_: int, rows: Ints) -> None:
        network, voices = self._model.network, self.columns["voices"]
        state = network.update(
            round_,
            self.columns["states"][rows, round_],
            voices[rows, round_, 1],
            voices[self.columns["neighbours"][rows], round_, 0],
            self.columns["links"][rows],
        )
        if round_ + 1 == ROUNDS:
            features = tree_rows(network, self.columns["form"][rows], state)
            self.columns["p_text"][rows] = self._model.trees.probabilities(features)
            return
        self._set_state(round_ + 1, rows, state)
        # The extra last entry stands for NOBODY.
        changed = np.zeros(len(self._strokes) + 1, bool)
        changed[rows] = True
        around = _around(rows)
        hearing = changed[self.columns["neighbours"][around]].any(axis=1, keepdims=True)
        self.columns["stale"][around, _FIRST_ROUND + round_ + 1 :] |= hearing

    def _set_state(self, round_: int, rows: Ints, state: Floats) -> None:
        self.columns["states"][rows, round_] = state
        self.columns["voices"][rows, round_] = self._model.network.voice(round_, state).reshape(
            -1, 2, MESSAGE
        )


def _around(rows: Ints) -> slice:
    """The positions that can have one of these ascending rows as a neighbour."""
    return slice(max(int(rows[0]) - WINDOW, 0), int(rows[-1]) + WINDOW + 1)
