"""Splits labels into lines and words, and has them read."""

from collections import defaultdict
from collections.abc import Sequence

from strokewise.diagram.clean import Box, Label
from strokewise.diagram.clusters import cluster
from strokewise.diagram.evidence import Evidence, Group, links_among
from strokewise.diagram.networks import LINE, WORD
from strokewise.ink import Steps, Stroke
from strokewise.read import load_reader, reading_order


def box_words(labels: Sequence[Label], evidence: Evidence, position_of: dict[int, int]) -> Steps[None]:
    """Fills in each label's `lines` and `words`."""
    groups = [tuple(position_of[stroke] for stroke in label.strokes) for label in labels]
    lines = _split(evidence, groups, LINE)
    yield 0.5
    words = _split(evidence, [line for parts in lines.values() for line in parts], WORD)
    low, high = evidence.paths.low.tolist(), evidence.paths.high.tolist()

    def box_of(group: Group) -> Box:
        xs = [corners[member].real for member in group for corners in (low, high)]
        ys = [corners[member].imag for member in group for corners in (low, high)]
        return Box(min(xs), min(ys), max(xs), max(ys))

    for label, group in zip(labels, groups, strict=True):
        boxed = sorted(((box_of(line), line) for line in lines[group]), key=lambda pair: pair[0].centre[1])
        label.lines = [box for box, _ in boxed]
        label.words = [box for _, line in boxed for box in sorted(map(box_of, words[line]))]


def _split(evidence: Evidence, groups: Sequence[Group], level: int) -> dict[Group, list[Group]]:
    home = {member: index for index, group in enumerate(groups) for member in group}
    links = [link for link in links_among(evidence, list(home), level) if home[link[1]] == home[link[2]]]
    parts: dict[int, list[Group]] = defaultdict(list)
    for part in cluster(home, links):
        parts[home[part[0]]].append(part)
    return {group: parts[index] for index, group in enumerate(groups)}


def in_reading_order(labels: Sequence[Label]) -> list[Label]:
    return [labels[index] for index in reading_order([label.box for label in labels])]


def read_labels(labels: Sequence[Label], strokes: Sequence[Stroke]) -> Steps[None]:
    """Fills in `alternatives`, and `text` where the reader is sure and no person has typed it."""
    by_id = {stroke.id: stroke for stroke in strokes}
    for done, label in enumerate(labels, 1):
        reading = load_reader().read([by_id[stroke] for stroke in label.strokes])
        label.alternatives = [text for text in dict.fromkeys((reading.text, *reading.alternatives)) if text]
        if reading.sure and not label.typed:
            label.text = "\n".join(reading.lines)
        yield done / len(labels)
