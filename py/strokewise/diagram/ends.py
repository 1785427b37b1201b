"""What each end of a connector touches: a node, another connector, bare writing, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from strokewise.diagram.clean import Connector, Label, Node
from strokewise.diagram.outlines import outline
from strokewise.diagram.plane import (
    TINY,
    Complexes,
    Flags,
    as_complex,
    as_points,
    evenly,
    nearest_lines,
    unit,
)
from strokewise.ink import Floats, Ints, Steps
from strokewise.ink.steps import portion

RIM_POINTS = 64
AHEAD = 0.35
"""People stop short of what they point at, so a gap straight ahead counts for this share of its length."""
NODE_REACH = 0.65
"""In sizes of the node, or twice the connector's length if that is less."""
LARGE = 1.5
"""A node's reach stops growing at this many times the usual node's size."""
JUNCTION_REACH = 0.15
"""In lengths of the shorter of the two connectors."""
JUNCTION_MARGIN = 0.6
"""Connectors crowd together near a node, so a junction must be nearer than the node by this factor."""
WRITING_REACH = 0.9
"""In heights of its letters."""
_RIVALS = 4


@dataclass(eq=False, slots=True)
class End:
    connector: Connector
    side: int
    """0 at the start of the route, 1 at its end."""
    way: complex
    """The direction in which the connector runs out here."""
    touches: Node | Connector | Label | None = None

    @property
    def is_head(self) -> bool:
        return self.connector.heads + self.side > 1


def rim_of(node: Node) -> Complexes:
    if node.kind == "other":
        ink = as_complex(np.concatenate(node.ink))
        return (
            evenly(ink, RIM_POINTS)
            if len(node.ink) == 1
            else ink[np.linspace(0, len(ink) - 1, RIM_POINTS).astype(int)]
        )
    return _around(node.outline)


def _around(corners: Floats) -> Complexes:
    ring = as_complex(corners)
    return evenly(np.append(ring, ring[0]), RIM_POINTS)


def find_ends(
    connectors: Sequence[Connector], lines: Complexes, nodes: Sequence[Node], writing: Sequence[Label]
) -> Steps[list[End]]:
    """Two ends for each connector, whose drawn line is the same row of `lines`."""
    if not connectors:
        return []
    points = lines[:, [0, -1]].ravel()
    ways = unit(points - lines[:, [lines.shape[1] // 8, -1 - lines.shape[1] // 8]].ravel())
    lengths = abs(np.diff(lines)).sum(axis=1)
    own_lengths = lengths.repeat(2)[:, None]
    ends = [End(connectors[index // 2], index % 2, way) for index, way in enumerate(ways.tolist())]

    straight = (abs(lines[:, -1] - lines[:, 0]) > 0.85 * lengths).repeat(2)

    near_nodes, to_nodes = yield from portion(
        _gaps(points, ways, np.array([rim_of(node) for node in nodes])), 0, 0.4
    )
    sizes = np.array([np.sqrt(node.box.width * node.box.height) for node in nodes])
    sizes = sizes.clip(max=LARGE * np.median(sizes)) if nodes else sizes
    to_nodes[to_nodes > NODE_REACH * np.minimum(sizes[near_nodes], 2 * own_lengths)] = np.inf
    containers = {node.container for node in nodes}
    is_leaf = np.array([node.id not in containers for node in nodes], bool)
    to_nodes[_runs_through(lines, nodes, near_nodes, -0.1) & is_leaf[near_nodes]] = np.inf
    _part_straight_loops(near_nodes, to_nodes, straight[::2])

    hosts, to_hosts = yield from portion(_gaps(points, ways, lines), 0.4, 0.7)
    itself = hosts == np.arange(len(ends))[:, None] // 2
    to_hosts[itself | (to_hosts > JUNCTION_REACH * np.minimum(lengths[hosts], own_lengths))] = np.inf

    rims = np.array([_around(outline("text", label.box)) for label in writing])
    near_writing, to_writing = yield from portion(_gaps(points, ways, rims), 0.7, 1)
    heights = np.array([label.letter_height for label in writing])
    to_writing[to_writing > WRITING_REACH * heights[near_writing]] = np.inf
    to_writing[_runs_through(lines, writing, near_writing, 0.5) & straight[:, None]] = np.inf

    for row, end in enumerate(ends):
        node, host, label = (gaps[row].min(initial=np.inf) for gaps in (to_nodes, to_hosts, to_writing))
        if host < JUNCTION_MARGIN * min(node, label if node == np.inf else np.inf):
            end.touches = connectors[hosts[row, to_hosts[row].argmin()]]
        elif node < np.inf:
            end.touches = nodes[near_nodes[row, to_nodes[row].argmin()]]
        elif label < np.inf:
            end.touches = writing[near_writing[row, to_writing[row].argmin()]]
    return ends


def _gaps(points: Complexes, ways: Complexes, rims: Complexes) -> Steps[tuple[Ints, Floats]]:
    """The rims nearest to each end, and the gap to each, of which what lies ahead counts less."""
    if not len(rims):
        return np.empty((len(points), 0), np.intp), np.empty((len(points), 0))
    near, _ = yield from nearest_lines(points, rims[:, ::2], _RIVALS)
    toward = (rims[near] - points[:, None, None]) * ways.conj()[:, None, None]
    distances = abs(toward)
    aim = (toward.real / (distances + TINY)).clip(0)
    return near, (distances * (1 - (1 - AHEAD) * aim**3)).min(axis=2)


def _runs_through(lines: Complexes, parts: Sequence[Node | Label], near: Ints, margin: float) -> Flags:
    """A rule across a box, or a line under or through a word, does not end at it.

    Its middle third is in the box, widened by `margin` of the shorter side.
    """
    boxes = np.array([part.box for part in parts]).reshape(-1, 4)[near][:, :, None]
    low, high = boxes[..., :2], boxes[..., 2:]
    slack = margin * (high - low).min(axis=3, keepdims=True)
    thirds = as_points(lines[:, [lines.shape[1] // 3, -lines.shape[1] // 3]].repeat(2, axis=0))[:, None]
    return np.asarray(((low - slack < thirds) & (thirds < high + slack)).all(axis=(2, 3)))


def _part_straight_loops(near: Ints, gaps: Floats, straight: Flags) -> None:
    """A straight line does not return to its own node: its farther end must look elsewhere."""
    if not near.size:
        return
    rows, best = np.arange(len(near)), gaps.argmin(axis=1)
    chosen, least = near[rows, best].reshape(-1, 2), gaps[rows, best].reshape(-1, 2)
    loops = np.flatnonzero(straight & (chosen[:, 0] == chosen[:, 1]))
    farther = 2 * loops + least[loops].argmax(axis=1)
    gaps[farther, best[farther]] = np.inf
