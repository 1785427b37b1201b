"""The drawing kit. Positions and sizes are millimetres, with y down."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from strokewise.ink import Floats, Page
from strokewise.ink.geometry import bounds, length
from strokewise.study.sketches.font import Lettering, handwriting
from strokewise.study.sketches.hand import Hand
from strokewise.study.sketches.marks import Mark, to_page
from strokewise.study.sketches.outlines import CORNERS, ROOM, cylinder, edge_toward
from strokewise.study.sketches.paths import arc, curve, rotate

LINE_SPACING = 1.7
"""From baseline to baseline, in letter heights."""
BARB_MM = 3.2
BARB_ANGLE = 0.48


@dataclass(frozen=True)
class Words:
    """Text that has been set but not yet placed, so that a layout can make room for it."""

    text: str
    strokes: list[Floats]
    width: float
    height: float


class Sheet:
    """Draw on it, then take its `page()`. Every call returns the `Mark` that it made."""

    def __init__(self, rng: Generator, hand: Hand | None = None, lettering: Lettering | None = None) -> None:
        self.rng = rng
        self.hand = hand or Hand()
        self.lettering = lettering or handwriting
        self.marks: list[Mark] = []

    def page(self) -> Page:
        late = [mark for mark in self.marks if "owner" in mark.details and self.chance(self.hand.late_labels)]
        return to_page([mark for mark in self.marks if mark not in late] + late, self.hand, self.rng)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def about(self, value: float, spread: float = 0.15) -> float:
        return value * self.rng.uniform(1 - spread, 1 + spread)

    def words(self, text: str, scale: float = 1.0) -> Words:
        """Set one line, or several centred under each other."""
        height = self.hand.letter_height * scale
        strokes, widths = [], []
        for row, line in enumerate(text.split("\n")):
            paths = [path.astype(float) for path in self.lettering(line, self.rng)]
            left, _, right, _ = bounds(np.vstack([path[:, :2] for path in paths]))
            for path in paths:
                path[:, :2] = (path[:, :2] + (-(left + right) / 2, row * LINE_SPACING)) * height
            strokes += paths
            widths.append((right - left) * height)
        return Words(text, strokes, max(widths), (1 + (len(widths) - 1) * LINE_SPACING) * height)

    def write(self, text: str | Words, at: ArrayLike, align: float = 0.5, owner: Mark | None = None) -> Mark:
        """`at` is half way up the text, at its left end (align 0), middle (0.5) or right end (1)."""
        words = self.words(text) if isinstance(text, str) else text
        shift = np.add(at, ((0.5 - align) * words.width, -words.height / 2))
        recorded = words.strokes[0].shape[1] > 2
        strokes = [
            np.hstack((path[:, :2] + shift, path[:, 2:]))
            if recorded
            else self.hand.trace(path + shift, self.rng, wobble=False)
            for path in words.strokes
        ]
        details = {"text": words.text} | ({"owner": owner} if owner else {})
        self.marks.append(Mark("text", strokes, details, timed=recorded and "\n" not in words.text))
        return self.marks[-1]

    def shape(self, kind: str, paths: Sequence[ArrayLike]) -> Mark:
        """Any symbol, a stroke for each path."""
        strokes = [self.hand.trace(np.asarray(path, dtype=float), self.rng) for path in paths]
        self.marks.append(Mark(kind, strokes))
        return self.marks[-1]

    def line(self, *points: ArrayLike) -> Mark:
        return self.shape("line", [self._roughly(np.array(points, dtype=float))])

    def outline(self, kind: str, centre: ArrayLike, size: ArrayLike) -> Mark:
        """An ellipse, a cylinder or a polygon in `CORNERS`, of this width and height."""
        radii = np.divide(size, 2)
        if kind == "ellipse":
            turn = -1 if self.chance(0.8) else 1
            ring = arc((0, 0), radii, self.rng.normal(-1.6, 0.6), turn * self.rng.uniform(6.2, 6.7))
            ring *= np.linspace(1, self.about(1, 0.04 * self.hand.unsteadiness), len(ring))[:, None]
            return self.shape(kind, [ring + np.asarray(centre)])
        if kind == "cylinder":
            return self.shape(kind, [path + np.asarray(centre) for path in cylinder(radii)])
        return self.polygon(CORNERS[kind] * radii + np.asarray(centre), kind)

    def polygon(self, corners: ArrayLike, kind: str = "other") -> Mark:
        """A closed figure, from any corner, either way round, in one stroke or several."""
        ring = np.asarray(corners, dtype=float)
        if self.chance(0.3):
            ring = np.roll(ring, self.rng.integers(len(ring)), axis=0)
        ring = self._roughly(np.vstack((ring, ring[0])))[:: -1 if self.chance(0.35) else 1]
        lifts = [corner for corner in range(1, len(ring) - 1) if self.chance(self.hand.lifts)]
        paths = [ring[start : end + 1] for start, end in pairwise([0, *lifts, len(ring) - 1])]
        # Lone sides are mostly drawn downward or rightward, whichever way the outline runs.
        upward = [len(path) == 2 and (path[1] - path[0]).sum() < 0 for path in paths]
        return self.shape(kind, [path[::-1] if up else path for path, up in zip(paths, upward, strict=True)])

    def room_for(self, kind: str, words: Words) -> Floats:
        """The size of an outline that holds these words."""
        padding = self.hand.letter_height * np.array([self.about(1.6, 0.3), self.about(1.3, 0.2)])
        size: Floats = np.add(padding, (words.width, words.height)) * ROOM[kind]
        size[0] = max(size)
        return size

    def node(self, kind: str, text: str | Words, centre: ArrayLike, role: str | None = None) -> Mark:
        """An outline with a label inside. Gives the outline."""
        words = self.words(text) if isinstance(text, str) else text
        mark = self.outline(kind, centre, self.room_for(kind, words))
        if role:
            mark.details["role"] = role
        drop = mark.size[1] * {"cylinder": 0.12, "triangle": 0.22}.get(kind, 0)
        self.write(words, np.add(centre, (0, drop)), owner=mark)
        return mark

    def arrow(self, *points: ArrayLike, heads: int = 1) -> Mark:
        """A shaft through the points, with its head at the last."""
        shaft = self._roughly(np.array(points, dtype=float), most=0.1 if len(points) > 6 else 0.45)
        paths = [shaft]
        for end, path in enumerate((shaft, shaft[::-1])[:heads]):
            back = path[-2] - path[-1]
            back *= min(self.about(BARB_MM), length(shaft) / 2.5) / np.hypot(*back)
            left, right = (path[-1] + rotate(back, self.about(side * BARB_ANGLE)) for side in (1, -1))
            head = np.array([left, path[-1], right])
            if end == 0 and not self.chance(0.6 + self.hand.lifts):
                paths[0] = np.vstack((shaft, head))
            else:
                paths += [head[:2], head[:0:-1]] if self.chance(self.hand.lifts / 3) else [head]
        mark = self.shape("arrow", paths)
        if heads == 2:
            mark.details["heads"] = 2
        return mark

    def connect(
        self, start: Mark, end: Mark, via: Sequence[ArrayLike] = (), bow: float = 0.0, heads: int = 1
    ) -> Mark:
        """An arrow (or with no heads, a line) from edge to edge: round the corners `via`, or bowed."""
        stops = [np.asarray(point, dtype=float) for point in via]
        if bow:
            stops = [(start.centre + end.centre) / 2 + bow * rotate(end.centre - start.centre, -np.pi / 2)]
        first = edge_toward(start, stops[0] if stops else end.centre)
        last = edge_toward(end, stops[-1] if stops else start.centre)
        path = curve([first, *stops, last]) if bow else np.array([first, *stops, last])
        mark = self.arrow(*path, heads=heads) if heads else self.shape("line", [path])
        mark.details |= {"from": start, "to": end}
        return mark

    def tick(self, centre: ArrayLike, size: float) -> Mark:
        corners = np.array([(-0.35, -0.05), (-0.05, 0.32), (0.25, -0.25), (0.7, -0.75)]) * size
        corners = self._roughly(corners + np.asarray(centre))
        return self.shape("other", [np.vstack((corners[0], curve(corners[1:])))])

    def cross(self, centre: ArrayLike, size: float) -> Mark:
        bars = np.array([[(-1, -1), (1, 1)], [(1, -1), (-1, 1)]]) * size / 2 + np.asarray(centre)
        return self.shape("other", [self._roughly(bar) for bar in bars])

    def zigzag(self, left: ArrayLike, width: float, height: float, peaks: int, lead: float = 0.0) -> Mark:
        """Spikes running to the right, with a level lead at each end."""
        spikes = [
            ((n + 0.5) * width / (2 * peaks), self.about(height / 2) * (-1) ** (n + 1))
            for n in range(2 * peaks)
        ]
        path = np.array([(-lead, 0), (0, 0), *spikes, (width, 0), (width + lead, 0)])
        return self.shape("other", [path + np.add(left, (lead, 0))])

    def blob(self, centre: ArrayLike, size: ArrayLike) -> Mark:
        """A small ellipse, filled by spiralling inward."""
        spiral = arc((0, 0), np.divide(size, 2), -1.0, -2 * np.pi * self.about(4, 0.3))
        spiral *= np.minimum(1, np.linspace(1.3, 0.1, len(spiral)))[:, None]
        return self.shape("other", [rotate(spiral, -0.3) + np.asarray(centre)])

    def _roughly(self, points: Floats, most: float = 0.45) -> Floats:
        """Nobody hits a corner exactly, and the miss grows with the figure."""
        miss = min(most, 0.035 * float(np.ptp(points, axis=0).max())) * self.hand.unsteadiness
        return points + self.rng.normal(0, miss * 0.7, points.shape)
