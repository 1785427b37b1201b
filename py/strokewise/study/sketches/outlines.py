"""The outlines that a node can have."""

import numpy as np

from strokewise.ink import Floats
from strokewise.study.sketches.marks import Mark
from strokewise.study.sketches.paths import arc

CORNERS = {
    "rectangle": np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]),
    "diamond": np.array([(0, -1), (-1, 0), (0, 1), (1, 0)]),
    "triangle": np.array([(0, -1), (-1, 1), (1, 1)]),
    "parallelogram": np.array([(-0.76, -1), (-1, 1), (0.76, 1), (1, -1)]),
    "hexagon": np.array([(-0.55, -1), (-1, 0), (-0.55, 1), (0.55, 1), (1, 0), (0.55, -1)]),
}
"""Within a square from -1 to 1."""

ROOM = {
    "rectangle": (1.0, 1.0),
    "ellipse": (1.15, 1.15),
    "diamond": (1.5, 1.9),
    "triangle": (1.7, 2.1),
    "parallelogram": (1.25, 1.0),
    "hexagon": (1.25, 1.1),
    "cylinder": (1.0, 1.8),
}
"""How much wider and taller than a rectangle each outline must be, to hold the same label."""

OUTLINE_GAP_MM = 0.8
TEXT_GAP_MM = 2.2


def cylinder(radii: Floats) -> list[Floats]:
    """The lid, then the sides and base, about the origin."""
    across, down = radii
    lid = (across, down / 4)
    rim = down * 3 / 4
    base = arc((0, rim), lid, np.pi, -np.pi)
    return [arc((0, -rim), lid, np.pi, -6.4), np.vstack(((-across, -rim), base, (across, -rim)))]


def edge_toward(mark: Mark, target: Floats) -> Floats:
    """Where a connector from the mark's centre to the target leaves its outline."""
    way = target - mark.centre
    norm = {"diamond": 1, "ellipse": 2}.get(mark.kind, np.inf)
    share = 1 / np.linalg.norm(way / (mark.size / 2), norm)
    gap = TEXT_GAP_MM if mark.kind == "text" else OUTLINE_GAP_MM
    edge: Floats = mark.centre + way * (share + gap / np.hypot(*way))
    return edge
