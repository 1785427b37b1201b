"""What a node's outline says about its kind's proportions, for formats with ready-made shapes."""

import numpy as np

from strokewise.diagram.clean import Box, Node
from strokewise.ink import Floats

# A corner within this share of the box's size from a side lies on that side.
ON_SIDE = 0.02
# Half the height of a cylinder's lid, as a share of the cylinder's short side.
LID = 0.15
LID_POINTS = 25


def in_box(points: Floats, box: Box) -> Floats:
    """`points` as shares of the box: (0, 0) at its top left and (1, 1) at its bottom right."""
    shares: Floats = (points - box[:2]) / np.maximum((box.width, box.height), 1e-9)
    return shares


def corners_on(node: Node, side: str) -> list[float]:
    """Where along the top, bottom, left or right of its box the node has corners, from 0 to 1."""
    across = int(side in ("top", "bottom"))
    corners = in_box(node.outline, node.box)
    on_side = abs(corners[:, across] - (side in ("bottom", "right"))) < ON_SIDE
    return sorted(corners[on_side, 1 - across].tolist())


def lines_of(node: Node) -> list[Floats]:
    """The polylines that show a node, for formats that lack its kind."""
    if node.kind == "other":
        return node.ink
    if node.kind != "cylinder":
        return [np.vstack((node.outline, node.outline[0]))]
    box, turn = node.box, np.linspace(0, np.pi, LID_POINTS)
    lid = LID * min(box.width, box.height)
    x, bulge = box.centre[0] + np.cos(turn) * box.width / 2, np.sin(turn) * lid
    back, front = np.column_stack((x, box.top + lid - bulge)), np.column_stack((x, box.top + lid + bulge))
    base = np.column_stack((x, box.bottom - lid + bulge))
    return [np.vstack((back, base[::-1], back[0])), front]
