"""Cost-complexity pruning by misclassification, and the choice of size by cross-validation (5.2).

A subtree costs its wrong strokes plus a price for each leaf. As in rpart, `cp` is that price as a
share of the strokes that the root alone gets wrong.
"""

import math
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from strokewise.divide.thesis.tree import Node, Tree, walk
from strokewise.ink import Ints
from strokewise.study.parallel import map_in_order
from strokewise.study.thesis.dataset import Dataset
from strokewise.study.thesis.growing import grow


class Candidate(NamedTuple):
    """A row of rpart's pruning table. Errors are relative to the root's."""

    tree: Tree
    cp: float
    """The lowest at which this is the cheapest subtree."""
    error: float
    cv_error: float
    cv_deviation: float

    @property
    def leaves(self) -> int:
        return len(self.tree) // 2 + 1


def pruning_sequence(tree: Tree, least_price: float = 0) -> list[tuple[float, Tree]]:
    """Each subtree that is cheapest at some price from `least_price` up, by size, with its lowest price."""
    sequence = [(least_price, tree)]
    while savings := _savings_per_leaf(tree):
        weakest = min(savings.values())
        tree = _cut(tree, {number for number, saving in savings.items() if saving == weakest})
        price = max(weakest, least_price)
        if price == sequence[-1][0]:
            sequence.pop()
        sequence.append((price, tree))
    return sequence[::-1]


def candidates(data: Dataset, folds: Ints, least_cp: float) -> list[Candidate]:
    """The subtrees of the tree grown on all the data, each with its error over the held-out `folds`."""
    count = len(data.is_text)
    root_wrong = min(int(data.is_text.sum()), int((~data.is_text).sum()))
    least_price = least_cp * root_wrong
    sequence = pruning_sequence(grow(data, np.arange(count), least_price), least_price)

    # A subtree is cheapest over a range of prices, and the geometric middle of that range stands for it.
    lowest = [price for price, _ in sequence]
    typical = [math.inf, *(math.sqrt(high * low) for high, low in pairwise(lowest))]
    held_out = [np.flatnonzero(folds == fold) for fold in np.unique(folds)]
    mistakes = map_in_order(partial(_held_out_mistakes, data, typical, least_price), held_out)
    wrong = np.sum(list(tqdm(mistakes, "Cross-validating", len(held_out), leave=False, disable=None)), axis=0)
    return [
        Candidate(
            tree,
            cp=price / root_wrong,
            error=sum(node.wrong for node in tree.values() if not node.splits) / root_wrong,
            cv_error=cv_wrong / root_wrong,
            cv_deviation=math.sqrt(cv_wrong * (1 - cv_wrong / count)) / root_wrong,
        )
        for (price, tree), cv_wrong in zip(sequence, wrong.tolist(), strict=True)
    ]


def one_standard_error_line(table: list[Candidate]) -> float:
    best = min(table, key=lambda each: each.cv_error)
    return best.cv_error + best.cv_deviation


def choose(table: list[Candidate]) -> Candidate:
    """The smallest tree whose cross-validated error is within one standard error of the lowest."""
    line = one_standard_error_line(table)
    return next(each for each in table if each.cv_error <= line)


def _held_out_mistakes(data: Dataset, prices: list[float], least_price: float, held_out: Ints) -> list[int]:
    rows = np.delete(np.arange(len(data.is_text)), held_out)
    # Fewer strokes make fewer mistakes, so a leaf's price falls in proportion.
    share = len(rows) / len(data.is_text)
    tree = grow(data, rows, least_price * share)
    wrong_at = {
        number: int((data.is_text[reached] != (tree[number].label == "text")).sum())
        for number, reached in walk(tree, data.columns, held_out)
    }
    sequence = pruning_sequence(tree)
    subtrees = (next(subtree for lowest, subtree in sequence if lowest <= price * share) for price in prices)
    return [
        sum(wrong_at.get(number, 0) for number, node in each.items() if not node.splits) for each in subtrees
    ]


def _savings_per_leaf(tree: Tree) -> dict[int, float]:
    """For each split, how many mistakes its branch saves for each leaf that it adds."""
    wrong, leaves, savings = {}, {}, {}
    for number in sorted(tree, reverse=True):
        node, yes, no = tree[number], 2 * number, 2 * number + 1
        wrong[number], leaves[number] = node.wrong, 1
        if node.splits:
            wrong[number], leaves[number] = wrong[yes] + wrong[no], leaves[yes] + leaves[no]
            savings[number] = (node.wrong - wrong[number]) / (leaves[number] - 1)
    return savings


def _cut(tree: Tree, new_leaves: set[int]) -> Tree:
    kept: Tree = {}
    for number, node in sorted(tree.items()):
        if number == 1 or (number // 2 in kept and kept[number // 2].splits):
            kept[number] = Node(node.shape, node.text) if number in new_leaves else node
    return kept
