"""Setting a label as type: its size, its line breaks and its place.

No font is at hand here, and each program that opens an export picks its own, so widths are those of
a Helvetica, roughly, and labels keep some room to spare.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from strokewise.diagram.clean import Box, Node
from strokewise.ink import Floats
from strokewise.ink.geometry import resample

Point = tuple[float, float]

TYPE_SIZE = 16
LINE_HEIGHT = 1.25
# A label shrinks a little before it wraps, since its writer chose its line breaks.
UNWRAPPED_SIZES = (TYPE_SIZE, 14, 12)
WRAPPED_SIZES = (14, 12, 10, 8)
# The share of a node's width and height that type may fill, leaving its slanted sides or its lid free.
ROOM = {
    "parallelogram": (0.78, 0.95),
    "hexagon": (0.78, 0.95),
    "cylinder": (0.9, 0.7),
    "triangle": (0.9, 0.9),
}
PLAIN_ROOM = (0.92, 0.95)
# The largest centred block fits where (width / room) ** power + (height / room) ** power is 1.
TAPER_POWER = {"ellipse": 2, "diamond": 1, "triangle": 1}
# A connector's label is tied to the nearest of this many places along it, and stands this far clear.
ROUTE_STOPS = 41
CLEARANCE = 4

EMS = dict.fromkeys(" iljtfrI.,:;!|'/\\()[]-", 0.3) | dict.fromkeys("mwMW@%", 0.88)
CAPITAL_EMS = 0.7
USUAL_EMS = 0.57
# From here on, Unicode is mostly Chinese, Japanese, Korean and emoji, which are square.
FIRST_SQUARE_CHARACTER = "\u2e80"


class Type(NamedTuple):
    text: str
    lines: list[str]
    """The lines of `text`, broken further where they would not fit."""
    size: float
    box: Box
    inside: bool = False
    """Whether it is the centred text of its node, and not a caption with a place of its own."""
    flush_left: bool = False

    @property
    def wrapped(self) -> bool:
        return len(self.lines) > self.text.count("\n") + 1


def set_freely(text: str, centre: Point, size: float = TYPE_SIZE, width: float = math.inf) -> Type:
    lines = [piece for line in text.split("\n") for piece in _fill(line, width / size)]
    return Type(text, lines, size, _block(lines, size, centre))


def flush_left(type_: Type, left: float) -> Type:
    return type_._replace(box=type_.box._replace(left=left, right=left + type_.box.width), flush_left=True)


def set_beside(text: str, route: Floats, place: Point) -> Type:
    """Just clear of a connector, on the side of it and at the point along it where `place` is."""
    stops = resample(route, ROUTE_STOPS)
    index = min(int(np.hypot(*(stops - place).T).argmin()), ROUTE_STOPS - 2)
    dx, dy = stops[index + 1] - stops[index]
    normal = np.array((dy, -dx)) / (math.hypot(dx, dy) or 1)
    # A label that sits on the line goes above it, or to its right.
    side = (place - stops[index]) @ normal + 1e-3 * (normal[0] - 2 * normal[1])
    box = set_freely(text, place).box
    clear = abs(normal) @ (box.width, box.height) / 2 + CLEARANCE
    x, y = (place + (math.copysign(clear, side) - (place - stops[index]) @ normal) * normal).tolist()
    return set_freely(text, (x, y))


def set_inside(text: str, node: Node) -> Type:
    """The largest setting that fits in `node`, or else the smallest."""
    written = text.split("\n")
    # A triangle is widest away from its tip, so its label sits at the centroid.
    x, y = node.outline.mean(axis=0).tolist() if node.kind == "triangle" else node.box.centre

    def room(line_count: int, size: float) -> float:
        return _room(node, (1 + (line_count - 1) * LINE_HEIGHT) * size) / size

    def fits(lines: list[str], size: float) -> bool:
        return max(map(ems, lines)) <= room(len(lines), size)

    for size in UNWRAPPED_SIZES:
        if fits(written, size):
            return Type(text, written, size, _block(written, size, (x, y)), inside=True)
    for size in WRAPPED_SIZES:
        lines = _wrap(written, partial(room, size=size))
        if fits(lines, size):
            break
    return Type(text, lines, size, _block(lines, size, (x, y)), inside=True)


def ems(line: str) -> float:
    """The width of a line, in type sizes."""
    return sum(
        1.0
        if letter >= FIRST_SQUARE_CHARACTER
        else EMS.get(letter, CAPITAL_EMS if letter.isupper() else USUAL_EMS)
        for letter in line
    )


def _block(lines: list[str], size: float, centre: Point) -> Box:
    half_width, half_height = max(map(ems, lines)) * size / 2, len(lines) * size * LINE_HEIGHT / 2
    return Box(
        centre[0] - half_width, centre[1] - half_height, centre[0] + half_width, centre[1] + half_height
    )


def _room(node: Node, height: float) -> float:
    """How wide a block of that height may be in `node`."""
    across, down = ROOM.get(node.kind, PLAIN_ROOM)
    if height >= down * node.box.height:
        return 0
    power = TAPER_POWER.get(node.kind, math.inf)
    return float(across * node.box.width * (1 - (height / (down * node.box.height)) ** power) ** (1 / power))


def _wrap(written: list[str], room_for: Callable[[int], float]) -> list[str]:
    """Break at spaces into the fewest lines that hold the words. More lines may have less room each."""
    lines = written
    count = len(written)
    while room := room_for(count):
        lines = [piece for line in written for piece in _fill(line, room)]
        if len(lines) <= count:
            break
        count = len(lines)
    return lines


def _fill(line: str, room: float) -> list[str]:
    pieces: list[list[str]] = []
    used = 0.0
    for word in line.split(" "):
        used += ems(f" {word}")
        if pieces and used <= room:
            pieces[-1].append(word)
        else:
            pieces.append([word])
            used = ems(word)
    return [" ".join(words) for words in pieces]
