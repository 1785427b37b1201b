"""The two trees of Appendix B, with its node numbers, thresholds and counts of shape and text strokes."""

from strokewise.divide.thesis.tree import Node, Sign, Split, Tree


def _fork(
    shape: int, text: int, feature: str, sign: Sign, threshold: float, *, if_missing: bool = False
) -> Node:
    return Node(shape, text, (Split(feature, sign, threshold),), if_missing)


# Figure 24, which showed the tree for a first, last or only stroke, is lost. The routes for missing
# features are inferred from 6.2.2: each skips the test and keeps as much of the tree as it can.
VERSION_1: Tree = {
    1: _fork(432, 1087, "bbox_width", ">=", 1847.5),
    2: _fork(258, 46, "total_angle", "<", 10.09914),
    4: Node(257, 15),
    5: Node(1, 31),
    3: _fork(174, 1041, "distance_from_last", ">=", 2553.684, if_missing=False),
    6: _fork(61, 25, "time_to_next", ">=", 660.8878, if_missing=True),
    12: Node(57, 7),
    13: Node(4, 18),
    7: _fork(113, 1016, "distance_to_next", ">=", 1646.576, if_missing=True),
    14: _fork(55, 85, "speed_to_next", "<", 3.18416, if_missing=True),
    28: _fork(51, 30, "ink_inside", ">=", 51.5),
    56: Node(37, 5),
    57: _fork(14, 25, "perimeter_to_area", "<", 25.31871),
    114: Node(11, 3),
    115: Node(3, 22),
    29: Node(4, 55),
    15: Node(58, 931),
}

VERSION_2: Tree = {
    1: _fork(432, 1087, "distance_from_last", ">=", 1842.821),
    2: _fork(348, 110, "time_to_next", ">=", 645.9118),
    4: Node(332, 27),
    5: _fork(16, 83, "bbox_width", ">=", 1861),
    10: Node(12, 3),
    11: Node(4, 80),
    3: _fork(84, 977, "speed_from_last", "<", 0.1815911),
    6: Node(24, 8),
    7: _fork(60, 969, "bbox_width", ">=", 1680),
    14: _fork(31, 44, "polyline_cusps", "<", 4.5),
    28: Node(29, 10),
    29: Node(2, 34),
    15: Node(29, 925),
}
