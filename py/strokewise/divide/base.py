"""What every divider offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from strokewise.ink import Floats, Json, Page, Steps, finish
from strokewise.ink.geometry import length

Follower = Callable[[Page], Steps[Floats]]
"""Takes each new state of one changing page, and gives `p_text` for all its strokes."""


class Divider(ABC):
    """Gives strokes their probability of being text, from geometry, time and pressure alone."""

    trained_on: Json | None = None
    """The model's record of its training ink, or None if it was not trained here."""

    @abstractmethod
    def divide(self, page: Page) -> Floats:
        """`p_text` for each stroke of the finished page."""

    @abstractmethod
    def explain(self, page: Page, index: int) -> Json:
        """Why the stroke at `index` got its class."""

    def divide_groups(self, page: Page, groups: Sequence[Sequence[int]]) -> Floats:
        """`p_text` for each stroke, where the positions in each group share one class."""
        p_text = self.divide(page)
        for group in groups:
            if len(group) > 1:
                members = list(group)
                lengths = np.array([length(page.strokes[index].points) for index in members])
                votes = p_text[members] >= 0.5
                p_text[members] = np.average(votes, weights=lengths if lengths.any() else None)
        return p_text

    def follow(self) -> Follower:
        """A divider that can reuse its work between edits overrides this."""

        def divide_afresh(page: Page) -> Steps[Floats]:
            yield 0.0
            return self.divide(page)

        return divide_afresh

    def at_pen_up(self, page: Page) -> Floats:
        """The `p_text` that each stroke had when it was the last on the page."""
        follower = self.follow()
        prefixes = (replace(page, strokes=page.strokes[: end + 1]) for end in range(len(page.strokes)))
        return np.array([finish(follower(prefix))[-1] for prefix in prefixes])
