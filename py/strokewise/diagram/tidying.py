"""Aligns and evenly sizes the nodes of a diagram, where the sketch nearly did, and takes the rest along."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from strokewise.diagram.clean import Box, Diagram, Node
from strokewise.diagram.plane import TINY, Flags
from strokewise.diagram.rerouting import reroute
from strokewise.ink import Floats, Steps

NEARLY_EQUAL = 1.3
"""Nodes of one kind whose widths, or heights, are within this ratio were meant to match."""
NEARLY_ROUND = 1.25
NEARLY_ALIGNED = 0.4
"""Nodes that are out of line by less than this share of the smallest one's size are one row or column."""
AS_DRAWN = ("other", "text")
"""Kinds that show their ink, and so keep their size."""


def straighten(diagram: Diagram, anchor: float) -> Steps[None]:
    """`anchor` is where across their width the nodes of a column line up, from 0 (left) to 1."""
    nodes = diagram.nodes
    drawn = {node.id: node.box for node in nodes}
    containers = {node.container for node in nodes}
    leaves = [node for node in nodes if node.id not in containers]
    boxes = np.array([node.box for node in leaves]).reshape(-1, 4)
    sizes = _even_sizes(leaves, boxes[:, 2:] - boxes[:, :2])
    anchors = np.array([anchor, 0.5])
    corners = _aligned(boxes[:, :2] * (1 - anchors) + boxes[:, 2:] * anchors, sizes) - sizes * anchors
    wanted = np.hstack((corners, corners + sizes))
    outer = np.array([node.box for node in nodes if node.id in containers]).reshape(-1, 4)
    now = np.vstack((boxes, outer))
    final = np.vstack((wanted, outer))
    for index, node in enumerate(leaves):
        if not _spoils(now, final, index):
            _move(node, Box(*wanted[index].tolist()))
        if index % 64 == 63:
            yield 0.5 * index / len(leaves)
    yield from reroute(diagram.connectors, {node.id: node for node in nodes}, drawn)


def _runs(values: Floats, slack: Floats) -> Iterator[list[int]]:
    """Sets of positions whose values all lie within the least of their slacks, closest first."""
    order = values.argsort(kind="stable").tolist()
    run_of = {index: [index] for index in order}
    for gap in np.diff(values[order]).argsort(kind="stable").tolist():
        united = run_of[order[gap]] + run_of[order[gap + 1]]
        if values[united[-1]] - values[united[0]] <= slack[united].min():
            run_of[united[0]] = run_of[united[-1]] = united
    start = 0
    while start < len(order):
        yield (run := run_of[order[start]])
        start += len(run)


def _even_sizes(nodes: Sequence[Node], sizes: Floats) -> Floats:
    alike: dict[tuple[str, str | None, bool], list[int]] = defaultdict(list)
    for index, node in enumerate(nodes):
        could_be_round = node.kind == "ellipse" or node.role == "checkbox" or not node.label
        is_round = could_be_round and sizes[index].max() < NEARLY_ROUND * sizes[index].min()
        if node.kind not in AS_DRAWN:
            alike[node.kind, node.role, is_round and node.kind in ("ellipse", "rectangle")].append(index)
    even = sizes.copy()
    for (_, _, is_round), members in alike.items():
        if is_round:
            even[members] = sizes[members].mean(axis=1, keepdims=True)
        for axis in range(2):
            lengths = even[members, axis]
            for run in _runs(np.log(lengths + TINY), np.full(len(members), np.log(NEARLY_EQUAL))):
                # Above the mean, so that the longest label still fits.
                even[[members[index] for index in run], axis] = (lengths[run].mean() + lengths[run].max()) / 2
    return even


def _aligned(places: Floats, sizes: Floats) -> Floats:
    aligned = places.copy()
    for axis in range(2):
        for run in _runs(places[:, axis], NEARLY_ALIGNED * np.minimum(sizes[:, axis], 2 * sizes.min(axis=1))):
            aligned[run, axis] = places[run, axis].mean()
    return aligned


def _spoils(now: Floats, final: Floats, index: int) -> bool:
    """Whether a node's new box would run into another node, or out of its container."""

    def meets(boxes: Floats, box: Floats) -> tuple[Flags, Flags]:
        left, top, right, bottom = boxes.T
        overlap = (left < box[2]) & (right > box[0]) & (top < box[3]) & (bottom > box[1])
        return overlap, (left <= box[0]) & (right >= box[2]) & (top <= box[1]) & (bottom >= box[3])

    (overlapped, was_within), (overlaps, is_within) = meets(now, now[index]), meets(final, final[index])
    spoils = bool(((overlaps & ~overlapped) | (was_within & ~is_within)).any())
    if spoils:
        final[index] = now[index]
    return spoils


def _move(node: Node, box: Box) -> None:
    shift = np.subtract(box.centre, node.box.centre)
    stretch = (box.width / (node.box.width + TINY), box.height / (node.box.height + TINY))
    label = node.label
    if label:
        x, y = label.box.centre
        inside = node.box.left < x < node.box.right and node.box.top < y < node.box.bottom
        centred = (
            inside
            and node.kind not in (*AS_DRAWN, "triangle", "cylinder")
            and node.role not in ("textbox", "combobox")
        )
        label.shift(np.subtract(box.centre, label.box.centre) if centred else shift)
    node.outline = (node.outline - node.box.centre) * stretch + box.centre
    node.ink = [points + shift for points in node.ink]
    node.box = box
