"""Dividing with one classification tree: a published one, or one grown by `train --method cart`."""

from collections.abc import Sequence

import numpy as np

from strokewise.divide.base import Divider, Follower
from strokewise.divide.thesis.drawing import draw_tree
from strokewise.divide.thesis.tree import Columns, Node, Tree, features_of, walk
from strokewise.features.thesis import NUMERIC, Read, measure, measure_strokes
from strokewise.features.thesis.batch import Groups, Reading
from strokewise.features.thesis.following import FollowedFeatures
from strokewise.ink import Floats, InkError, Json, Page, Steps, Stroke


class TreeDivider(Divider):
    """A stroke's `p_text` is the share of text among the training strokes in its leaf."""

    def __init__(self, tree: Tree, substitute: bool = False) -> None:
        self.tree, self.substitute = tree, substitute
        self.features = features_of(tree)

    def divide(self, page: Page) -> Floats:
        return self._divide(page)

    def at_pen_up(self, page: Page) -> Floats:
        return self._divide(page, live=True)

    def follow(self) -> Follower:
        features = FollowedFeatures(self.features, substitute=self.substitute, read=reader())

        def follower(page: Page) -> Steps[Floats]:
            self._check(page)
            return self.p_text((yield from features.update(page)))

        return follower

    def explain(self, page: Page, index: int) -> Json:
        self._check(page)
        row = measure_strokes(
            page, np.array([index]), self.features, substitute=self.substitute, read=reader()
        )
        return self._explain(row)

    def p_text(self, table: Floats) -> Floats:
        """From a row of `self.features` for each stroke."""
        p_text = np.empty(len(table))
        for number, rows in walk(self.tree, self._columns(table), np.arange(len(table))):
            node = self.tree[number]
            if not node.splits:
                p_text[rows] = node.text / node.strokes
        return p_text

    def _check(self, page: Page) -> None:
        """A tree that cannot divide some ink refuses it here."""

    def _divide(self, page: Page, groups: Groups | None = None, live: bool = False) -> Floats:
        self._check(page)
        return self.p_text(
            measure(page, self.features, groups=groups, live=live, substitute=self.substitute, read=reader())
        )

    def _explain(self, row: Floats) -> Json:
        columns = self._columns(row)
        path = [number for number, _ in walk(self.tree, columns, np.arange(1))]
        steps = [_describe(self.tree[number], columns) for number in path]
        return {"kind": "tree", "svg": draw_tree(self.tree, path), "path": steps, "nodes": path}

    def _columns(self, table: Floats) -> Columns:
        return dict(zip(self.features, table.T, strict=True))


class PublishedTree(TreeDivider):
    """Takes a group as one large stroke, with the features of table 31."""

    def divide_groups(self, page: Page, groups: Groups) -> Floats:
        p_text = np.empty(len(page.strokes))
        members = [position for group in groups for position in group]
        p_text[members] = np.repeat(self._divide(page, groups), [len(group) for group in groups])
        return p_text

    def explain_group(self, page: Page, groups: Groups, index: int) -> Json:
        """Why the group that holds the stroke at `index` got its class."""
        self._check(page)
        place = next(place for place, group in enumerate(groups) if index in group)
        first = max(place - 1, 0)
        table = measure(page, self.features, groups=groups[first : place + 2], substitute=self.substitute)
        return self._explain(table[[place - first]])


class SecondPublishedTree(PublishedTree):
    def _check(self, page: Page) -> None:
        for stroke in page.strokes:
            if stroke.t is None:
                raise InkError(
                    f"stroke {stroke.id} has no times, and patel-v2 tests the time and speed "
                    "between strokes; patel-v1 works without them"
                )


def reader() -> Read:
    """Our handwriting reader, for features 45 and 46. It is loaded only once it has ink to read."""

    def read(strokes: Sequence[Stroke]) -> Reading:
        from strokewise.read import load_reader

        return load_reader().read(strokes)

    return read


def _describe(node: Node, columns: Columns) -> str:
    """One step of a stroke's path, in words."""
    if not node.splits:
        share = f"{node.strokes - node.wrong:,} of the {node.strokes:,}"
        return f"{node.label.capitalize()}, like {share} training strokes that ended here."
    question = f"{node.splits[0]}?"
    answer = "Yes" if node.passes(columns, np.arange(1))[0] else "No"
    for rank, split in enumerate(node.splits):
        value, feature = float(columns[split.feature][0]), NUMERIC[split.feature]
        if np.isnan(value):
            continue
        shown = feature.show(value)
        if value == feature.substitute:
            shown += f", a substitute, since there is no {feature.needs[-1]} stroke"
        if rank == 0:
            return f"{question} {answer}: it is {shown}."
        return f"{question} It is missing, so ask instead: {split}? {answer}: it is {shown}."
    return f"{question} It is missing, which counts as {answer.lower()}."
