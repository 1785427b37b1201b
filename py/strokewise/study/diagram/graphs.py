"""Composes graphs of the sorts that the corpus lacks: automata, networks, mind maps and block diagrams."""

from dataclasses import dataclass

import numpy as np

from strokewise.diagram.outlines import variants
from strokewise.diagram.plane import Complexes, as_complex, as_points, evenly, landing, unit
from strokewise.study.diagram.nodes import draw_node
from strokewise.study.diagram.pen import Pen, moved
from strokewise.study.diagram.taught import Lesson, extent_of, span_of
from strokewise.study.divider.vary import log_uniform
from strokewise.study.sketches.outlines import ROOM
from strokewise.study.sketches.paths import curve

PALETTES = (
    ("ellipse",),
    ("ellipse",),
    ("rectangle",),
    ("rectangle", "ellipse", "text"),
    ("text", "text", "ellipse"),
    ("rectangle", "diamond", "parallelogram", "ellipse"),
    ("rectangle", "cylinder", "cylinder", "hexagon", "other"),
    ("rectangle", "ellipse", "triangle", "diamond", "parallelogram", "hexagon", "cylinder", "other"),
    ("rectangle", "ellipse", "triangle", "diamond", "parallelogram", "hexagon", "cylinder", "other"),
    ("other", "other", "rectangle", "hexagon", "triangle"),
)
WORDINGS = ((1,), (1,), (1,), (1,), (2,), (1, 1), (2, 1))
"""Words in each line of a label."""


@dataclass
class Spot:
    """A place that is taken."""

    centre: complex
    size: complex
    kind: str = "text"

    def edge(self, toward: complex, gap: float = 0.0) -> complex:
        ring = (
            as_complex(as_points(variants(self.kind)[0]) * (self.size.real / 2, self.size.imag / 2))
            + self.centre
        )
        return landing(toward, self.centre, ring) + gap * complex(unit(np.array(toward - self.centre)))

    def covers(self, points: Complexes, margin: complex = 0) -> bool:
        offsets, reach = points - self.centre, self.size / 2 + margin
        return bool(((abs(offsets.real) < reach.real) & (abs(offsets.imag) < reach.imag)).any())


class Graph:
    """Nodes on a rough grid, each joined to those before it."""

    def __init__(self, pen: Pen) -> None:
        self.pen, self.rng = pen, pen.rng
        self.marks: Lesson = []
        self.spots: list[Spot] = []
        self.routes: list[Complexes] = []
        self.heads = pen.pick(((1,), (1,), (1,), (0,), (0,), (0, 1, 2), (1, 1, 2)))
        self.manners = pen.pick(
            (
                ("straight",),
                ("straight", "bent"),
                ("straight", "curved"),
                ("straight", "curved"),
                ("bent", "curved"),
            )
        )
        self.dashes, self.labelled = pen.pick((0, 0, 0, 0.15, 0.5)), pen.pick((0, 0, 0.3, 0.9))
        self.lettered, self.loops = pen.chance(0.3), pen.pick((0, 0, 0.4))
        self.gap = pen.letter * pen.pick((-0.05, 0.0, 0.1, 0.3))

    def compose(self) -> Lesson:
        pen, rng = self.pen, self.rng
        palette = [kind for kind in pen.pick(PALETTES) if kind != "other" or pen.stock.nodes.get(kind)]
        unlabelled = pen.pick((0.05, 0.05, 0.05, 1.0))
        drafts = [
            self._draft(pen.pick(palette), unlabelled)
            for _ in range(pen.pick((1, 2, 2, 3, 3, 4, 4, 5, 6, 7)))
        ]
        degrees = pen.pick(((1, 1, 1, 2, 3),) * 7 + ((0, 0, 1),))
        columns = int(rng.integers(1, 5))
        gaps = pen.letter * np.array(
            [log_uniform(rng, 1.1, 9), log_uniform(rng, 1.1, 7)]
        ) + 2 * pen.letter * bool(self.labelled)
        if 0 in degrees:  # Unconnected nodes may crowd, touch or overlap.
            gaps = pen.letter * rng.uniform(-0.6, 1.5, 2)
        pitch = np.max([(spot.size.real, spot.size.imag) for spot, _ in drafts], axis=0) + gaps
        cells = np.sort(rng.permutation(len(drafts) + rng.integers(3))[: len(drafts)])
        jitter = pen.pick((0.03, 0.1, 0.35)) * gaps
        for cell, (spot, _) in zip(cells, drafts, strict=True):
            spot.centre = complex(
                *(pitch * (cell % columns, cell // columns) + jitter * rng.uniform(-1, 1, 2))
            )
        nodes = [spot for spot, _ in drafts]
        self.spots += nodes
        for index, (spot, label) in enumerate(drafts):
            outline = (
                []
                if spot.kind == "text"
                else draw_node(pen, spot.kind, spot.centre, spot.size, pen.chance(self.dashes / 6))
            )
            place = spot.centre + 0.15 * pen.letter * pen.noise()[0]
            if spot.kind == "other" and label:
                place += 0.5j * (spot.size + span_of(label)).imag + 0.4j * pen.letter
                self.spots.append(Spot(place, span_of(label)))
            self.marks += outline + moved(label, place) if pen.chance(0.85) else moved(label, place) + outline
            earlier = sorted(
                nodes[:index], key=lambda other: abs(other.centre - spot.centre) * rng.uniform(1, 2)
            )
            for other in earlier[: pen.pick(degrees)]:
                self._join(*((other, spot) if pen.chance(0.65) else (spot, other)))
            if pen.chance(self.loops):
                self._loop(spot)
            if pen.chance(0.07):
                self._stray(spot)
        if pen.chance(0.2):
            self._container(nodes)
        if pen.chance(0.25):
            self._heading()
        return self.marks

    def _draft(self, kind: str, unlabelled: float) -> tuple[Spot, Lesson]:
        pen = self.pen
        bare = kind != "text" and pen.chance(0.5 if kind == "other" else unlabelled)
        label = [] if bare else pen.label((1,), True) if self.lettered else pen.label(pen.pick(WORDINGS))
        if kind == "text":
            return Spot(0, span_of(label) + pen.letter * (0.8 + 0.8j)), label
        if bare or kind == "other":
            height = pen.letter * log_uniform(self.rng, 3 if kind == "other" else 1.2, 6)
            return Spot(
                0, complex(height * pen.pick((1, 1, log_uniform(self.rng, 0.5, 3))), height), kind
            ), label
        size = span_of(label) + pen.letter * complex(self.rng.uniform(0.3, 2.8), self.rng.uniform(0.5, 2.5))
        width, height = size.real * ROOM[kind][0], size.imag * ROOM[kind][1]
        if self.lettered or (kind in ("ellipse", "cylinder", "triangle") and pen.chance(0.3)):
            width = max(width, height)
            height = max(height, width * self.rng.uniform(0.7, 1.1))
        return Spot(0, complex(width, height), kind), label

    def _gap(self) -> float:
        return self.gap + self.rng.normal(0, 0.12) * self.pen.letter

    def _join(self, start: Spot, end: Spot) -> None:
        pen, span = self.pen, end.centre - start.centre
        manner = pen.pick(self.manners)
        for bow in (self.rng.uniform(0.12, 0.45) * pen.pick((1, -1)),) * (
            2 if manner == "curved" and pen.chance(0.25) else 1
        ):
            if manner == "curved":
                stops = [(1 / 2, bow)] if pen.chance(0.8) else [(1 / 3, bow / 3), (2 / 3, -bow / 3)]
                via = [start.centre + span * complex(*stop) for stop in stops]
            elif manner == "bent":
                way = pen.pick((1, 1j, -1, -1j))
                along, across = (span / way).real, 1j * (span / way).imag
                out = (
                    max(along, 0)
                    + max(abs((spot.size / way).real) for spot in (start, end)) / 2
                    + pen.letter * self.rng.uniform(1, 3)
                )
                far = pen.pick(((along,), (along / 2, along / 2 + across), (out, out + across)))
                via = [start.centre + way * stop for stop in far]
            else:
                via = []
            if any(spot.covers(np.array(via), pen.letter * (0.5 + 0.5j)) for spot in (start, end)):
                via = []
            aside = 0.1 * min(start.size.imag, end.size.imag) * pen.noise()[0]
            route = np.array(
                [
                    start.edge((via or [end.centre])[0], self._gap()),
                    *via,
                    end.edge((via or [start.centre])[-1], self._gap()),
                ]
            )
            route += 1j * unit(np.array(span)) * aside.real * (not via)
            self._draw(as_complex(curve(as_points(route))) if manner == "curved" else route)
            start, end, span = end, start, -span

    def _loop(self, spot: Spot) -> None:
        way = self.pen.pick((-1j, -1j, 1j, 1, -1)) * np.exp(1j * self.rng.normal(0, 0.3))
        turn = np.exp(1j * self.rng.uniform(0.25, 0.6) * self.pen.pick((1, -1)))
        start, end = (spot.edge(spot.centre + way * side, self._gap()) for side in (turn, 1 / turn))
        reach, flare = (
            way * self.pen.letter * self.rng.uniform(1.2, 3),
            (start - end) * self.rng.uniform(0, 0.4),
        )
        through = np.array(
            [start, start + flare + 0.65 * reach, (start + end) / 2 + reach, end - flare + 0.65 * reach, end]
        )
        self._draw(as_complex(curve(as_points(through))))

    def _stray(self, spot: Spot) -> None:
        """An arrow from nowhere, or one that merges into another connector."""
        if self.routes and self.pen.chance(0.5):
            end = complex(self.pen.pick(self.routes)[self.rng.integers(10, 22)])
            corner = complex(spot.centre.real, end.imag)
            via = (
                []
                if spot.covers(np.array([corner]), self.pen.letter * (1 + 1j))
                or abs(corner - end) < self.pen.letter
                else [corner]
            )
            self._draw(np.array([spot.edge((via or [end])[0], self._gap()), *via, end]))
        else:
            way = np.exp(1j * self.rng.uniform(0, 7))
            end = spot.edge(spot.centre + way, self._gap())
            self._draw(np.array([end + way * self.pen.letter * self.rng.uniform(1.5, 4), end]))

    def _draw(self, route: Complexes) -> None:
        pen, line = self.pen, evenly(route, 32)
        length = abs(np.diff(line)).sum()
        retraces = any(
            np.median(abs(line[:, None] - other).min(axis=1)) < 0.4 * pen.letter for other in self.routes
        )
        if (
            length < 0.7 * pen.letter
            or retraces
            or any(spot.covers(line[6:-6], -0.15 * spot.size) for spot in self.spots)
        ):
            return
        self.routes.append(line)
        self.marks += pen.connector(
            route, pen.pick(self.heads), length > 3 * pen.letter and pen.chance(self.dashes)
        )
        if pen.chance(self.labelled):
            label = pen.label((1,), True) if self.lettered else pen.label(pen.pick(WORDINGS[:5]))
            at, size = int(self.rng.integers(9, 22)), span_of(label)
            side = 1j * unit(line[[at + 2]] - line[at - 2])[0] * pen.pick((1, -1))
            reach = (
                abs(side.real) * size.real + abs(side.imag) * size.imag
            ) / 2 + pen.letter * self.rng.uniform(0.05, 0.6)
            place = line[at] + side * reach
            if not any(spot.covers(np.array([place]), 0.5 * size) for spot in self.spots):
                self.spots.append(Spot(place, size + pen.letter * (1 + 0.6j)))
                self.marks += moved(label, place)

    def _container(self, nodes: list[Spot]) -> None:
        pen = self.pen
        first = int(self.rng.integers(len(nodes)))
        held = nodes[first : first + int(self.rng.integers(1, 5))]
        low, high = extent_of(
            [np.array([spot.centre - spot.size / 2, spot.centre + spot.size / 2]) for spot in held]
        )
        kind = pen.pick(("rectangle", "rectangle", "rectangle", "ellipse"))
        size = (high - low + pen.letter * self.rng.uniform(1.6, 3.5) * (1 + 1j)) * (
            1.3 if kind == "ellipse" else 1
        )
        marks = draw_node(pen, kind, (low + high) / 2, size, pen.chance(0.3))
        self.marks = self.marks + marks if pen.chance(0.6) else marks + self.marks

    def _heading(self) -> None:
        pen = self.pen
        low, high = extent_of([mark.points for mark in self.marks])
        label = pen.label(pen.pick(((2,), (3,), (3, 2), (2, 3, 2))))
        size = span_of(label)
        place = complex(
            self.rng.uniform(low.real, high.real),
            low.imag - size.imag / 2 - pen.letter * self.rng.uniform(1.5, 4),
        )
        marks = moved(label, place)
        if pen.chance(0.3):
            marks += pen.connector(place + np.array([-size.conjugate(), size]) / 2 + 0.2j * pen.letter, 0)
        self.marks = marks + self.marks if pen.chance(0.6) else self.marks + marks
