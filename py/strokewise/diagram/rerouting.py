"""Makes connectors follow their nodes: level or upright where they nearly were, and ending on them."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from strokewise.diagram.clean import Box, Connector, Node
from strokewise.diagram.ends import rim_of
from strokewise.diagram.plane import TINY, as_complex, as_points, landing, unit
from strokewise.ink import Floats, Steps

NEARLY_SQUARE = np.tan(np.radians(17))
"""A leg with less slope than this, against either axis, was meant to run along it."""
NEARLY_CENTRAL = 0.22
"""An end within this share of its node's size from the centre line was meant to be on it."""
SLANTED = -1

Port = tuple[int, int, bool]
"""A node's id, the axis along which a connector meets it, and whether from the far side."""


def reroute(connectors: Sequence[Connector], nodes: dict[int, Node], drawn: dict[int, Box]) -> Steps[None]:
    """`drawn` gives each node's box before it was tidied."""
    places: dict[Port, set[tuple[float, ...]]] = {}
    for connector in connectors:
        for side, node in _attached(connector, nodes):
            places.setdefault(_port(connector, side, node), set()).add(tuple(connector.route[-side].tolist()))
    crowded = {port for port, ends in places.items() if len(ends) > 1}
    containers = {node.container for node in nodes.values()}
    twins = Counter(frozenset((connector.source, connector.target)) for connector in connectors)

    for done, connector in enumerate(connectors, 1):
        attached = _attached(connector, nodes)
        axes = _axes(connector.route) if not connector.curved else []
        alone = {side for side, node in attached if _port(connector, side, node) not in crowded}
        route = _carried(connector.route, {side: (drawn[node.id], node.box) for side, node in attached})
        if axes == [SLANTED] and twins[frozenset((connector.source, connector.target))] == 1:
            _aim_at_centres(route, attached, containers)
        _square(route, axes, [(side, node.box) for side, node in attached], alone)
        line = as_complex(route)
        for side, node in attached:
            line[-side] = _docked(line[-side], line[-2 if side else 1], node)
        if connector.label:
            connector.label.shift(
                np.mean(
                    [np.subtract(node.box.centre, drawn[node.id].centre) for _, node in attached] or [(0, 0)],
                    axis=0,
                )
            )
        connector.route = as_points(line)
        if done % 16 == 0:
            yield 0.5 + 0.5 * done / len(connectors)


def _docked(end: complex, before: complex, node: Node) -> complex:
    if node.kind != "other":
        return landing(end, before, as_complex(node.outline))
    # Only its ink shows, and that may lie anywhere in its box.
    ink = rim_of(node)
    return complex(ink[abs(ink - end).argmin()])


def _attached(connector: Connector, nodes: dict[int, Node]) -> list[tuple[int, Node]]:
    return [
        (side, nodes[end]) for side, end in enumerate((connector.source, connector.target)) if end is not None
    ]


def _port(connector: Connector, side: int, node: Node) -> Port:
    leg = connector.route[-2 if side else 1] - connector.route[-side]
    axis = int(abs(leg).argmax())
    return node.id, axis, bool(leg[axis] > 0)


def _axes(route: Floats) -> list[int]:
    """The axis along which each leg runs, or `SLANTED`. The legs of a bent route get more slack."""
    legs = abs(np.diff(route, axis=0))
    slack = NEARLY_SQUARE * (1 if len(legs) == 1 else 1.7)
    return [
        int(down > across) if min(across, down) < slack * max(across, down) else SLANTED
        for across, down in legs
    ]


def _carried(route: Floats, boxes: dict[int, tuple[Box, Box]]) -> Floats:
    """Each end keeps its place on its node, and the points between share the two moves."""
    moves = np.zeros((2, 2))
    for side, (old, new) in boxes.items():
        share = (route[-side] - old.centre) / (old.width + TINY, old.height + TINY)
        moves[side] = (
            np.add(new.centre, share.clip(-0.5, 0.5) * (new.width - old.width, new.height - old.height))
            - old.centre
        )
    along = np.linspace(0, 1, len(route))[:, None]
    return np.asarray(route + moves[0] * (1 - along) + moves[1] * along)


def _aim_at_centres(route: Floats, attached: Sequence[tuple[int, Node]], containers: set[int | None]) -> None:
    """A slanted line that nearly points at a node's centre is made to."""
    start, end = as_complex(route).tolist()
    way = unit(np.array(end - start))
    for side, node in attached:
        miss = abs(((complex(*node.box.centre) - start) * way.conj()).imag)
        if (
            node.kind != "other"
            and node.id not in containers
            and miss < 1.5 * NEARLY_CENTRAL * min(node.box.width, node.box.height)
        ):
            route[-side] = node.box.centre


def _square(route: Floats, axes: Sequence[int], boxes: Sequence[tuple[int, Box]], alone: set[int]) -> None:
    """Puts each run of legs along its axis, through the centre of a node that it ends at if that is near."""
    first = 0
    for axis, legs in groupby(axes):
        last = first + len(list(legs))
        if axis != SLANTED:
            across = 1 - axis
            level = route[first : last + 1, across].mean()
            ending = [(side, box) for side, box in boxes if (last == len(axes) if side else first == 0)]
            spans = [(box[across + 2] - box[across], box.centre[across], side) for side, box in ending]
            central = [
                centre
                for size, centre, side in sorted(spans)
                if abs(route[-side, across] - centre) < NEARLY_CENTRAL * size * (1 if side in alone else 0.5)
            ]
            fitting = [
                each
                for each in (*central, level)
                if all(abs(each - centre) < size / 2 for size, centre, _ in spans)
            ]
            if fitting or len(axes) > 1:
                route[first : last + 1, across] = (*fitting, level)[0]
        first = last
