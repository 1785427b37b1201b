"""Lays what a person said over what was recognised.

A correction names strokes, and those stay one symbol whatever is drawn later. Strokes that are
added to that symbol afterwards, such as overtracing, join it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from strokewise.diagram.clean import CONNECTOR_KINDS, Connector, Node
from strokewise.diagram.joining import Symbol
from strokewise.diagram.paths import Paths
from strokewise.diagram.plane import as_complex, as_points, corners_of, project
from strokewise.ink import Json

UNJUDGED = ""
"""The kind of what is left of a shape when a correction has taken some of its strokes."""
_CONNECTOR_KEYS = ("from", "to", "heads", "reversed")
_OUTDATED_BY = {"kind": ("heads", "role"), "heads": ("kind",)}
"""Setting a key withdraws what earlier corrections said of these."""
_LOOP = np.array([0.4 - 1j, 0.75 - 1.9j, 1.45 - 1.8j, 1.6 - 0.9j, 1 - 0.4j])
"""A loop round the top right corner of the square from -1 to 1."""


@dataclass(eq=False)
class _Claim:
    members: list[int]
    said: Json


def regroup(
    symbols: Sequence[Symbol], corrections: Sequence[Json], position_of: dict[int, int], paths: Paths
) -> list[Symbol]:
    claim_of = _claims(corrections, position_of)
    kept: list[Symbol] = []
    members: dict[_Claim, list[int]] = {claim: [] for claim in claim_of.values()}
    recognised: dict[int, Symbol] = {}
    for symbol in symbols:
        claims = Counter(claim_of[member] for member in symbol.members if member in claim_of)
        if not claims:
            kept.append(symbol)
            continue
        main, rest = claims.most_common(1)[0][0], []
        for member in symbol.members:
            recognised[member] = symbol
            if member in claim_of:
                members[claim_of[member]].append(member)
            elif _continues(main, symbol, member, paths):
                members[main].append(member)
            else:
                rest.append(member)
        if rest:
            kept.append(Symbol(tuple(rest), "text" if symbol.kind == "text" else UNJUDGED))
    for claim, held in members.items():
        guess = Counter(recognised[member] for member in held).most_common(1)[0][0]
        dashed = claim.said.get("dashed", guess.dashed)
        kept.append(Symbol(tuple(sorted(held)), _kind(claim.said, guess.kind), bool(dashed), claim.said))
    return sorted(kept, key=lambda symbol: symbol.members)


def _claims(corrections: Sequence[Json], position_of: dict[int, int]) -> dict[int, _Claim]:
    """Each corrected stroke's latest correction, which inherits from those that it mostly replaces."""
    claim_of: dict[int, _Claim] = {}
    for correction in corrections:
        members = sorted({position_of[stroke] for stroke in correction["strokes"] if stroke in position_of})
        said: Json = {}
        for earlier, shared in Counter(claim_of[member] for member in members if member in claim_of).items():
            if 2 * shared > len(earlier.members):
                said |= earlier.said
        outdated = {old for key in correction for old in _OUTDATED_BY.get(key, ())}
        said = {key: value for key, value in said.items() if key not in outdated} | correction
        claim_of.update(dict.fromkeys(members, _Claim(members, said)))
    return claim_of


def _continues(claim: _Claim, symbol: Symbol, member: int, paths: Paths) -> bool:
    """Whether a stroke that was recognised with a corrected symbol is an addition to it."""
    if member < claim.members[-1] or (_kind(claim.said, symbol.kind) == "text") != (symbol.kind == "text"):
        return False
    if symbol.kind != "text" or not claim.said.get("text"):
        return True
    # Typed text would hide new words, so it takes only the dots and crosses of its own.
    low, high = corners_of(paths.points[claim.members].ravel())
    centre, margin = paths.points[member].mean(), (high - low).imag / 3
    return bool(low.real <= centre.real <= high.real and low.imag - margin <= centre.imag <= high.imag)


def _kind(said: Json, guess: str) -> str:
    """A connector is followed as it was drawn, and `reconnect` changes its heads afterwards."""
    kind: str | None = said.get("kind")
    if kind in CONNECTOR_KINDS or (kind is None and any(key in said for key in _CONNECTOR_KEYS)):
        return guess if guess in CONNECTOR_KINDS else "arrow"
    return kind or guess


def reconnect(connector: Connector, node_of: dict[int, Node]) -> None:
    """Gives a connector the ends that a person chose. `node_of` gives the node of a stroke's id."""
    said = connector.said
    if said.get("kind") == "line":
        connector.heads = 0
    elif said.get("heads") is not None:
        connector.heads = said["heads"]
    elif said.get("kind") == "arrow":
        connector.heads = max(connector.heads, 1)
    # An end whose node has been erased is found afresh.
    chosen = {
        side: node_of.get(said[key])
        for side, key in enumerate(("from", "to"))
        if key in said and (said[key] is None or said[key] in node_of)
    }
    route, ends = as_complex(connector.route), [connector.source, connector.target]
    nodes = [(side, node) for side, node in chosen.items() if node]
    if len(chosen) == 2 and nodes:
        gaps = [sum(_gap(route[::way][-side], node) for side, node in nodes) for way in (1, -1)]
        backward = gaps[1] < gaps[0]
    else:
        backward = bool(said.get("reversed"))
    if backward:
        route, ends = route[::-1], ends[::-1]

    moved = [(side, node) for side, node in nodes if node.id != ends[side]]
    for side, node in chosen.items():
        ends[side] = node.id if node else None
    if moved:
        route, connector.curved = route[[0, -1]], ends[0] == ends[1]
        for side, node in moved:
            route[side] = complex(*node.box.centre)
        if connector.curved:
            box = moved[0][1].box
            route = as_complex(as_points(_LOOP) * (box.width / 2, box.height / 2) + box.centre)
    connector.route, (connector.source, connector.target) = as_points(route), ends


def _gap(point: complex, node: Node) -> float:
    ring = as_complex(node.outline)
    return abs(project(point, np.append(ring, ring[0]))[1] - point)
