"""Gathers strokes into groups along their links."""

from collections.abc import Iterable, Iterator, Sequence

from strokewise.diagram.evidence import Group

Link = tuple[float, int, int]


class Clusters:
    """Starts with each stroke alone. All the links between two clusters have a say in their merging."""

    def __init__(self, members: Iterable[int], links: Sequence[Link]) -> None:
        self._links = links
        self._home = {member: member for member in members}
        self._members = {member: [member] for member in self._home}
        self._between: dict[int, dict[int, tuple[float, int]]] = {member: {} for member in self._home}
        for odds, one, other in links:
            self._between[one][other] = self._between[other][one] = odds, 1

    def merge(self, floor: float) -> Iterator[list[int]]:
        """Merges wherever the mean log-odds is above `floor`, strongest link first, and gives each result."""
        for odds, *ends in self._links:
            if odds <= floor:
                return
            one, other = self._home[ends[0]], self._home[ends[1]]
            if one != other:
                total, count = self._between[one][other]
                if total > floor * count:
                    yield self._unite(one, other)

    def groups(self) -> list[Group]:
        return sorted(tuple(sorted(members)) for members in self._members.values())

    def _unite(self, kept: int, gone: int) -> list[int]:
        if len(self._members[kept]) < len(self._members[gone]):
            kept, gone = gone, kept
        self._home.update(dict.fromkeys(self._members[gone], kept))
        self._members[kept] += self._members.pop(gone)
        for third, (total, count) in self._between.pop(gone).items():
            del self._between[third][gone]
            if third != kept:
                before, counted = self._between[kept].get(third, (0.0, 0))
                self._between[kept][third] = self._between[third][kept] = before + total, counted + count
        return self._members[kept]


def cluster(members: Iterable[int], links: Sequence[Link]) -> list[Group]:
    """The groups whose strokes more likely belong together than not."""
    clusters = Clusters(members, links)
    for _ in clusters.merge(0.0):
        pass
    return clusters.groups()
