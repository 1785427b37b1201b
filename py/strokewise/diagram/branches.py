"""Connectors that end on each other, as where arrows merge, or at an organisation chart's bar.

Each such net becomes plain connectors from node to node, whose routes run along the net.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from strokewise.diagram.clean import Connector, Node
from strokewise.diagram.ends import End
from strokewise.diagram.plane import Complexes, as_complex, as_points, project
from strokewise.diagram.routes import between

MOST_BRANCHES = 60
"""A larger net is hatching or a grid, and is left as it was drawn."""

Junctions = dict[Connector, dict[Connector, complex]]


def connect(ends: Sequence[End]) -> list[Connector]:
    """The connectors with their `source` and `target`. `ends` come in pairs."""
    ends_of = {start.connector: (start, end) for start, end in zip(ends[::2], ends[1::2], strict=True)}
    junctions: Junctions = defaultdict(dict)
    for end in ends:
        if isinstance(host := end.touches, Connector):
            _, place = project(_point(end), as_complex(host.route))
            junctions[end.connector].setdefault(host, place)
            junctions[host].setdefault(end.connector, place)

    connectors: list[Connector] = []
    seen: set[Connector] = set()
    for first in ends_of:
        if first in seen:
            continue
        net = list(_walk(junctions, first))
        seen.update(net)
        spans = {connector: ends_of[connector] for connector in net}
        if 1 < len(net) <= MOST_BRANCHES:
            if all(connector.heads for connector in net):
                spans = {
                    each: (_onward(start, ends_of), _onward(end, ends_of))
                    for each, (start, end) in spans.items()
                }
            else:
                spans = _spokes(spans, junctions)
        # Routes are read from the net as it was drawn, so none is changed until all are known.
        plans = [
            (each, start, end, _route(junctions, start, end), start.is_head + end.is_head)
            for each, (start, end) in spans.items()
        ]
        for connector, start, end, route, heads in plans:
            connector.source, connector.target = _node_id(start), _node_id(end)
            connector.route, connector.heads = as_points(route), heads
        connectors += spans
    return sorted(connectors, key=lambda connector: connector.id)


def _point(end: End) -> complex:
    return complex(*end.connector.route[-end.side])


def _node_id(end: End) -> int | None:
    return end.touches.id if isinstance(end.touches, Node) else None


def _walk(junctions: Junctions, first: Connector) -> dict[Connector, Connector]:
    """Each connector that can be reached from `first`, with the one before it on the shortest way."""
    before, queue = {first: first}, [first]
    for connector in queue:
        for neighbour in junctions.get(connector, ()):
            if neighbour not in before:
                before[neighbour] = connector
                queue.append(neighbour)
    return before


def _passage(junctions: Junctions, start: End, end: End) -> list[Connector]:
    passed = [start.connector]
    if start.connector is not end.connector:
        before = _walk(junctions, end.connector)
        while passed[-1] is not end.connector:
            passed.append(before[passed[-1]])
    return passed


def _route(junctions: Junctions, start: End, end: End) -> Complexes:
    passed = _passage(junctions, start, end)
    if len(passed) == 1:
        return as_complex(start.connector.route)[:: 1 if end.side else -1]
    stops = [_point(start), *(junctions[one][other] for one, other in pairwise(passed)), _point(end)]
    legs = [between(as_complex(each.route), *leg) for each, leg in zip(passed, pairwise(stops), strict=True)]
    route = np.concatenate([leg[:-1] for leg in legs] + [legs[-1][-1:]])
    steps = abs(np.diff(route))
    # A junction close to a corner or an end would leave a kink.
    inner = route[1:-1][steps[1:] > 0.015 * steps.sum()]
    return np.array([route[0], *inner, route[-1]])


def _onward(end: End, ends_of: dict[Connector, tuple[End, End]]) -> End:
    """A head on another arrow goes where that arrow goes, and a tail comes from where that arrow comes."""
    reached = end
    for _ in range(MOST_BRANCHES):
        if not isinstance(reached.touches, Connector):
            break
        reached = ends_of[reached.touches][end.side]
    return reached if isinstance(reached.touches, Node) else end


def _spokes(net: dict[Connector, tuple[End, End]], junctions: Junctions) -> dict[Connector, tuple[End, End]]:
    """A span between the net's hub and each other node that it reaches. Shared strokes go to one of them."""
    terminals = [end for pair in net.values() for end in pair if isinstance(end.touches, Node)]
    if len(terminals) < 2:
        return net
    hub = _hub(terminals)
    leaves = [end for end in terminals if end is not hub]
    passed = dict.fromkeys(each for leaf in leaves for each in _passage(junctions, hub, leaf))
    spare = [each for each in passed if not each.said and all(leaf.connector is not each for leaf in leaves)]
    spans: dict[Connector, tuple[End, End]] = {}
    for leaf in leaves:
        if leaf.connector not in spans or spare:
            spans[spare.pop() if leaf.connector in spans else leaf.connector] = (
                (leaf, hub) if hub.is_head else (hub, leaf)
            )
    next(iter(spans)).trunk = [stroke for each in spare for stroke in each.strokes]
    return spans | {each: pair for each, pair in net.items() if each not in spans and each not in spare}


def _hub(terminals: list[End]) -> End:
    """The odd one out: the only head, or else the end without a head that runs against the others."""
    heads = [end for end in terminals if end.is_head]
    if len(heads) == 1:
        return heads[0]
    common = sum(end.way for end in terminals)
    tails = [end for end in terminals if not end.is_head] or terminals
    return min(tails, key=lambda end: round((end.way * common.conjugate()).real, 6))
