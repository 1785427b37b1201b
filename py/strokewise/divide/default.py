"""The default divider."""

from dataclasses import replace

from strokewise.divide.base import Divider, Follower
from strokewise.divide.default_model import DefaultModel
from strokewise.divide.evidence import weigh_evidence
from strokewise.divide.network import ROUNDS
from strokewise.divide.sheet import Sheet
from strokewise.features.neighbours import WINDOW
from strokewise.ink import Floats, Json, Page, finish


class DefaultDivider(Divider):
    def __init__(self, model: Json) -> None:
        self._model = DefaultModel(model)
        self.trained_on = model.get("trained_on")

    def follow(self) -> Follower:
        return Sheet(self._model).update

    def divide(self, page: Page) -> Floats:
        return finish(self.follow()(page))

    def explain(self, page: Page, index: int) -> Json:
        # Nothing farther off in drawing order can have reached the stroke.
        first = max(index - ROUNDS * WINDOW, 0)
        sheet = Sheet(self._model)
        finish(sheet.update(replace(page, strokes=page.strokes[first : index + ROUNDS * WINDOW + 1])))
        weights = weigh_evidence(self._model, sheet, page.strokes[index], index - first, page.units_per_mm)
        heaviest_first = sorted(weights.items(), key=lambda item: -abs(item[1]))
        return {
            "kind": "weights",
            "weights": [{"name": name, "value": None, "weight": weight} for name, weight in heaviest_first],
        }
