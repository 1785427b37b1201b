"""Joins strokes into symbols: propose groups, judge each, and choose the best that cover the page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from strokewise.diagram.clusters import Clusters, Link, cluster
from strokewise.diagram.evidence import Evidence, Group, links_among
from strokewise.diagram.group_cues import group_cues
from strokewise.diagram.networks import KINDS, SYMBOL, TEXT, Networks
from strokewise.diagram.paths import CHUNK
from strokewise.ink import Floats, Json, Steps
from strokewise.ink.steps import portion

SURELY_TEXT = 0.98
"""A stroke less likely than this to be writing is also tried in shapes."""
DOUBTFUL_LINK = -5.0
"""Log-odds down to which a link is tried."""
MOST_TRIED = 10
"""Variations are tried of groups up to this many strokes. Larger ones are taken or left as linked."""
MOST_RIVALS = 3
"""Strokes outside a group that are tried in it."""
BEAM = 24
"""Partial covers kept at each stroke. Bounded, so that tangled ink costs no more than clear ink."""


@dataclass(eq=False, slots=True)
class Symbol:
    members: Group
    kind: str
    dashed: bool = False
    said: Json = field(default_factory=dict)
    """What a person set by correcting it."""


def join(evidence: Evidence, networks: Networks) -> Steps[list[Symbol]]:
    """Every stroke in exactly one symbol, in drawing order."""
    groups = yield from portion(propose(evidence), 0, 0.2)
    symbols, odds = yield from portion(judge(evidence, networks, groups), 0.2, 0.8)
    options = list(zip(symbols, (-np.logaddexp(0, -odds)).tolist(), strict=True))
    p_text = evidence.uses[:, TEXT]
    tried = sorted({member for group in groups for member in group})
    options += [(Symbol((member,), "text"), float(np.log(p_text[member] + 1e-300))) for member in tried]
    shapes = [symbol for symbol in _best_cover(tried, options) if symbol.kind != "text"]
    yield 0.9
    writing = sorted(set(range(len(p_text))).difference(*(symbol.members for symbol in shapes)))
    labels = [Symbol(group, "text") for group in cluster(writing, links_among(evidence, writing, SYMBOL))]
    return sorted(shapes + labels, key=lambda symbol: symbol.members)


def propose(evidence: Evidence) -> Steps[list[Group]]:
    """Groups that may be one shape: clusters along the links, near misses, and runs in drawing order."""
    strokes = np.flatnonzero(evidence.uses[:, TEXT] < SURELY_TEXT).tolist()
    links = links_among(evidence, strokes, SYMBOL)
    groups: set[Group] = {(stroke,) for stroke in strokes}
    clusters = Clusters(strokes, links)
    for floor in (0.0, DOUBTFUL_LINK):
        yield 0.3
        groups.update(
            tuple(sorted(members)) for members in clusters.merge(floor) if len(members) <= MOST_TRIED
        )
        groups.update(clusters.groups())
        if floor == 0:
            groups.update(_near_misses(clusters.groups(), links))
    yield 0.8
    return sorted(groups | _runs(strokes, links))


def judge(
    evidence: Evidence, networks: Networks, groups: Sequence[Group]
) -> Steps[tuple[list[Symbol], Floats]]:
    """Each group as the likeliest kind of symbol, and its log-odds of being a whole one."""
    symbols: list[Symbol] = []
    odds = np.empty(len(groups))
    members_so_far = np.cumsum([len(group) for group in groups])
    while (start := len(symbols)) < len(groups):
        end = int(members_so_far.searchsorted(members_so_far[start] + 2 * CHUNK, "right"))
        kinds, odds[start:end], dashed = networks.judge(group_cues(evidence, groups[start:end]))
        for group, kind, is_dashed in zip(groups[start:end], kinds.argmax(axis=1), dashed > 0, strict=True):
            symbols.append(Symbol(group, KINDS[kind], bool(is_dashed)))
        yield end / len(groups)
    return symbols, odds


def _near_misses(groups: Sequence[Group], links: Sequence[Link]) -> set[Group]:
    """Each group without one of its doubtful strokes, and with one of its likeliest rivals."""
    home = {member: group for group in groups if len(group) <= MOST_TRIED for member in group}
    rivals: dict[Group, set[int]] = defaultdict(set)
    misses = set()
    for odds, *ends in links:
        if odds < DOUBTFUL_LINK:
            break
        for one, other in (ends, ends[::-1]):
            group = home.get(one)
            if not group or odds > -DOUBTFUL_LINK:
                continue
            misses.add(tuple(member for member in group if member != one) or group)
            if other not in group and len(rivals[group]) < MOST_RIVALS:
                rivals[group].add(other)
    return misses | {tuple(sorted((*group, rival))) for group in rivals for rival in rivals[group]}


def _runs(strokes: Sequence[int], links: Sequence[Link]) -> set[Group]:
    """Strokes drawn one after another, each linked to an earlier one, and none firmly kept apart."""
    odds_of = {(earlier, later): odds for odds, earlier, later in links}
    runs = set()
    for index, first in enumerate(strokes):
        run = [first]
        for stroke in strokes[index + 1 : index + MOST_TRIED // 2]:
            odds = [odds_of[member, stroke] for member in run if (member, stroke) in odds_of]
            if not odds or sum(odds) < DOUBTFUL_LINK * len(odds):
                break
            run.append(stroke)
            runs.add(tuple(run))
    return runs


Chosen = tuple[Symbol, "Chosen"] | None


def _best_cover(strokes: Sequence[int], options: Sequence[tuple[Symbol, float]]) -> list[Symbol]:
    """The options with the highest total that hold each stroke once. Each stroke must have one of its own.

    Partial covers advance a stroke at a time, and those that have taken the same later strokes compete.
    """
    rank = {stroke: index for index, stroke in enumerate(strokes)}
    starting: dict[int, list[tuple[Symbol, int, float]]] = defaultdict(list)
    for symbol, score in options:
        first = rank[symbol.members[0]]
        starting[first].append((symbol, sum(1 << (rank[member] - first) for member in symbol.members), score))

    covers: dict[int, tuple[float, Chosen]] = {0: (0.0, None)}
    for index in range(len(strokes)):
        grown: list[tuple[float, int, Chosen]] = []
        for taken, (total, chosen) in covers.items():
            if taken & 1:
                grown.append((total, taken >> 1, chosen))
                continue
            for symbol, mask, score in starting[index]:
                if not mask & taken:
                    grown.append((total + score, (mask | taken) >> 1, (symbol, chosen)))
        covers = {}
        for total, taken, chosen in sorted(grown, key=lambda cover: -cover[0]):
            if len(covers) < BEAM:
                covers.setdefault(taken, (total, chosen))

    symbols, chosen = [], covers[0][1]
    while chosen:
        symbol, chosen = chosen
        symbols.append(symbol)
    return symbols
