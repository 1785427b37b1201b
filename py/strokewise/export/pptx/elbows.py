"""The PowerPoint connector that comes closest to a route.

PowerPoint has no connector through given points. It has a straight one, and bent and curved ones of two
to five legs that turn at right angles. Their first leg is level, so one that starts upright is turned a
quarter. Each inner leg is placed by a share of the way from the start to the end.
"""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from strokewise.ink import Floats

MOST_LEGS = 5
# Shares of a span of nothing would be infinite. In artwork units.
LEAST_SPAN = 0.5


class Elbow(NamedTuple):
    preset: str
    adjustments: dict[str, float]
    turned: bool
    span: Floats
    """From start to end along the connector's own axes. A negative part means a flip."""


class _Leg(NamedTuple):
    axis: int
    points: Floats


def fit_elbow(route: Floats, start: Floats, end: Floats, *, curved: bool) -> Elbow:
    """`start` and `end` take the place of the route's own ends."""
    legs = _legs(route)
    if len(legs) < 2:
        return Elbow("straightConnector1", {}, False, end - start)
    span = np.where(abs(end - start) < LEAST_SPAN, LEAST_SPAN, end - start)
    adjustments = {}
    for number, leg in enumerate(legs[1:-1], 1):
        across = 1 - leg.axis
        offsets = leg.points[:, across] - start[across]
        # A loop must clear what it goes around, so its leg lies as far out as the route went.
        outermost = offsets[abs(offsets - span[across] / 2).argmax()]
        between = 0 <= outermost / span[across] <= 1
        adjustments[f"adj{number}"] = float((offsets.mean() if between else outermost) / span[across])
    turned = legs[0].axis == 1
    name = f"{'curved' if curved else 'bent'}Connector{len(legs)}"
    return Elbow(name, adjustments, turned, np.array((span[1], -span[0])) if turned else span)


def _legs(route: Floats) -> list[_Leg]:
    """The runs of the route that are more level than upright, and the other way round, in turn."""
    while True:
        steps = abs(np.diff(route, axis=0))
        legs, first = [], 0
        for axis, run in groupby(steps.argmax(axis=1).tolist()):
            last = first + len(list(run))
            legs.append(_Leg(axis, route[first : last + 1]))
            first = last
        if len(legs) <= MOST_LEGS:
            return legs
        route = np.delete(route, 1 + int(steps[1:].sum(axis=1).argmin()), axis=0)
