"""What holds what: the container of each node, and the node or connector that each label belongs to."""

from collections.abc import Sequence

import numpy as np

from strokewise.diagram.clean import Box, Connector, Label, Node
from strokewise.diagram.ends import RIM_POINTS, rim_of
from strokewise.diagram.plane import TINY, Complexes, as_complex, encloses, evenly, nearest_lines
from strokewise.ink import Floats, Steps

Owner = Node | Connector

HELD = 0.8
"""The share of a node's box that must lie in its container's."""
CONNECTOR_REACH = 3.5
"""How far from its connector a label may be written, in heights of its letters."""
CAPTION_REACH = 1.5
"""The same, for writing beside a node that has none inside."""
CAPTION_HANDICAP = 1.0
"""Writing between a connector and a node more often labels the connector."""
OUT_OF_TURN = 0.5
"""Added to the gap unless the label was written just before or after its owner was drawn."""
SAME_LABEL = 1.2
"""Two pieces of writing with one owner are one label if they are no farther apart than this."""
PARAGRAPH_STROKES = 45
"""Writing of this many strokes is running text, and labels nothing that lies beside it."""
_RIVALS = 4


def enclosing(nodes: Sequence[Node], boxes: Sequence[Box] | Floats, share: float) -> Steps[list[Node | None]]:
    """For each box, the smallest node around its centre that holds this share of it, and is not that box."""
    found: list[Node | None] = [None] * len(boxes)
    if not len(boxes):
        return found
    sides = np.array(boxes)
    low, high = sides[:, :2], sides[:, 2:]
    centres = as_complex((low + high) / 2)
    by_x = centres.real.argsort()
    xs = centres.real[by_x]
    for done, node in enumerate(sorted(nodes, key=lambda node: -area(node.box))):
        box = node.box
        rows = by_x[xs.searchsorted(box.left) : xs.searchsorted(box.right)]
        rows = rows[(centres.imag[rows] > box.top) & (centres.imag[rows] < box.bottom)]
        common = (np.minimum(high[rows], box[2:]) - np.maximum(low[rows], box[:2]) + TINY).prod(axis=1)
        own = (high[rows] - low[rows] + TINY).prod(axis=1)
        rows = rows[(common >= share * own) & ((own < area(box)) | (share == 0))]
        for row in rows[encloses(as_complex(node.outline), centres[rows])].tolist():
            found[row] = node
        if done % 64 == 63:
            yield done / len(nodes)
    return found


def area(box: Box) -> float:
    return box.width * box.height


def find_owners(
    labels: Sequence[Label],
    around: Sequence[Node | None],
    nodes: Sequence[Node],
    connectors: Sequence[Connector],
    position_of: dict[int, int],
) -> Steps[dict[Label, Owner]]:
    """`around` gives the node that each label lies in. A label with no owner is left out."""
    offers = yield from _offers(labels, around, nodes, connectors, position_of)
    owners: dict[Label, Owner] = {}
    first_label: dict[Owner, Label] = {}
    for _, label, rival in sorted(offers, key=lambda offer: offer[0]):
        if label not in owners and _adjoin(first_label.setdefault(rival, label), label):
            owners[label] = rival
    inside = [
        (label, holder)
        for label, holder in zip(labels, around, strict=True)
        if holder and label not in owners
    ]
    containers = {node.container for node in nodes}
    for label, holder in sorted(inside, key=lambda pair: pair[0].box.top):
        roomy = holder.kind == "other" or holder.id in containers
        if _adjoin(first_label.setdefault(holder, label), label) or not roomy:
            owners[label] = holder
    return owners


def _offers(
    labels: Sequence[Label],
    around: Sequence[Node | None],
    nodes: Sequence[Node],
    connectors: Sequence[Connector],
    position_of: dict[int, int],
) -> Steps[list[tuple[float, Label, Owner]]]:
    """Each connector or empty node that a label lies beside, with the cost of giving it that label."""
    holders = set(around)
    rivals: list[Owner] = [*connectors, *(node for node in nodes if node not in holders and not node.label)]
    if not rivals:
        return []
    rims = np.array([_rim(rival) for rival in rivals])
    near, _ = yield from nearest_lines(
        np.array([complex(*label.box.centre) for label in labels]), rims, _RIVALS
    )
    offers = []
    for done, (label, holder, rows) in enumerate(zip(labels, around, near, strict=True), 1):
        if holder:
            rows = rows[
                encloses(as_complex(holder.outline), rims[rows, RIM_POINTS // 2]) & (rows < len(connectors))
            ]
        if len(rows) and len(label.strokes) < PARAGRAPH_STROKES:
            gaps = _gaps(label.box, rims[rows]) / label.letter_height
            for row, gap in zip(rows.tolist(), gaps.tolist(), strict=True):
                is_caption = row >= len(connectors)
                if gap < (CAPTION_REACH if is_caption or holder else CONNECTOR_REACH):
                    late = not _in_turn(label, rivals[row], position_of)
                    offers.append(
                        (gap + CAPTION_HANDICAP * is_caption + OUT_OF_TURN * late, label, rivals[row])
                    )
        if done % 64 == 0:
            yield 1.0
    return offers


def _rim(owner: Owner) -> Complexes:
    return rim_of(owner) if isinstance(owner, Node) else evenly(as_complex(owner.route), RIM_POINTS)


def _gaps(box: Box, rims: Complexes) -> Floats:
    """Mostly from the box's edge, and partly from its centre, which tells apart the rims that it touches."""
    offsets = rims - complex(*box.centre)
    from_edge = np.hypot(
        (abs(offsets.real) - box.width / 2).clip(0), (abs(offsets.imag) - box.height / 2).clip(0)
    )
    return np.asarray((0.7 * from_edge + 0.3 * abs(offsets)).min(axis=1))


def _in_turn(label: Label, owner: Owner, position_of: dict[int, int]) -> bool:
    beside = {position_of[label.strokes[0]] - 1, position_of[label.strokes[-1]] + 1}
    return any(position_of[stroke] in beside for stroke in owner.strokes)


def _adjoin(one: Label, other: Label) -> bool:
    a, b = one.box, other.box
    gap = max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom)
    return gap <= 0 or gap < SAME_LABEL * max(one.letter_height, other.letter_height)
