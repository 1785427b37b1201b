"""A tree in a model file: plain JSON that a person can read, and small enough to travel in a link."""

from typing import Any

from strokewise.divide.thesis.tree import Node, Split, Tree, in_order
from strokewise.features.thesis import NUMERIC
from strokewise.ink import InkError, Json

MAX_DEPTH = 30
"""As in rpart."""
MAX_SURROGATES = 5
"""As in rpart."""
MAX_NODES = 20_000
"""More than an unpruned tree of the whole corpus has."""
_LARGEST = 1e100


def nodes_to_json(tree: Tree) -> list[Json]:
    def entry(number: int, node: Node) -> Json:
        routing = {
            "splits": list(map(list, node.splits)),
            "if_missing": "yes" if node.passes_if_missing else "no",
        }
        return {"node": number, "shape": node.shape, "text": node.text, **(routing if node.splits else {})}

    return [entry(number, tree[number]) for number in in_order(tree)]


def nodes_from_json(entries: object) -> Tree:
    if not isinstance(entries, list) or not 0 < len(entries) <= MAX_NODES:
        raise InkError(f'"nodes" must be a list of 1 to {MAX_NODES:,} nodes')
    tree: Tree = {}
    for entry in entries:
        number: Any = entry.get("node") if isinstance(entry, dict) else None
        if not _is_count(number) or not 1 <= number < 2 ** (MAX_DEPTH + 1):
            raise InkError(f'each node needs a "node" number from 1 to {2 ** (MAX_DEPTH + 1) - 1:,}')
        if number in tree:
            raise InkError(f"node {number} appears twice")
        tree[number] = _node(entry, f"node {number}")

    expected = {1} | {2 * number + side for number, node in tree.items() if node.splits for side in (0, 1)}
    if absent := expected - tree.keys():
        raise InkError(f"node {min(absent)} is missing")
    if strays := tree.keys() - expected:
        raise InkError(f"no split leads to node {min(strays)}")
    return tree


def _node(entry: Json, place: str) -> Node:
    counts: list[Any] = [entry.get("shape"), entry.get("text")]
    if not all(map(_is_count, counts)) or not any(counts):
        raise InkError(f'{place}: "shape" and "text" must be counts of strokes, and not both 0')
    splits = entry.get("splits", [])
    if not isinstance(splits, list) or len(splits) > 1 + MAX_SURROGATES:
        raise InkError(f'{place}: "splits" must be a list of at most {1 + MAX_SURROGATES}')
    if splits and entry.get("if_missing") not in ("yes", "no"):
        raise InkError(f'{place}: "if_missing" must be "yes" or "no"')
    return Node(
        counts[0], counts[1], tuple(_split(each, place) for each in splits), entry.get("if_missing") == "yes"
    )


def _split(entry: object, place: str) -> Split:
    match entry:
        case [str(feature), "<" | ">=" as sign, int() | float() as threshold] if abs(threshold) < _LARGEST:
            if feature not in NUMERIC:
                raise InkError(f"{place}: no feature is called {feature[:40]!r}")
            return Split(feature, sign, float(threshold))
    raise InkError(f'{place}: a split must be [feature, "<" or ">=", a finite number]')


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**53
