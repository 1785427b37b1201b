"""The text of a <trace>: points between commas, each value explicit or a first or second difference."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from strokewise.formats.checks import shown
from strokewise.formats.limits import MAX_STROKE_POINTS
from strokewise.ink import Floats, InkError

# Values need no space between them where a sign or a prefix shows the break: "3-1'2" is three values.
_VALUE = re.compile(
    r"""([!'"]?)\s*+((?:[-+]\s*+)?(?:(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?|#[0-9A-Fa-f]{1,16}+)|[TF*?])|(\S)""",
    re.ASCII,
)
_PLAIN = re.compile(r"[-+.,eE\d\s]*", re.ASCII)
_BOOLEANS = {"T": 1.0, "F": 0.0}
# Sums of decimal differences gather binary noise far below this digit.
_SUM_DECIMALS = 9


def decode_trace(text: str, defaults: Sequence[float], regular: int) -> Floats:
    """One row a point and one column a channel. Channels after the first `regular` may be left off."""
    if text.count(",") > MAX_STROKE_POINTS:
        raise InkError(f"a stroke may have at most {MAX_STROKE_POINTS:,} points")
    points = text.strip().removesuffix(",").split(",")
    if _PLAIN.fullmatch(text):
        with suppress(ValueError):
            table = np.array([point.split(maxsplit=len(defaults)) for point in points], dtype=np.float64)
            if table.shape[1] == len(defaults):
                return table
    return _decode_any(points, defaults, regular)


def _decode_any(points: list[str], defaults: Sequence[float], regular: int) -> Floats:
    values = list(defaults)
    velocities, accelerations = [0.0] * len(values), [0.0] * len(values)
    # A prefix holds for its channel until the next prefix.
    orders = ["!"] * len(values)
    rows: list[list[float]] = []
    for number, point in enumerate(points, 1):
        channel = -1
        for channel, match in enumerate(_VALUE.finditer(point.strip())):
            prefix, word, stray = match.groups()
            if stray:
                raise InkError(f"point {number}: cannot read {shown(point.strip())}")
            if channel == len(values):
                raise InkError(f"point {number} has more values than the format's {len(values)} channels")
            order = orders[channel] = prefix or orders[channel]
            if word == "?":
                continue
            if order == "!":
                value = values[channel] if word == "*" else _number(word)
                velocities[channel] = value - values[channel] if rows else 0.0
                values[channel] = value
                continue
            if not rows:
                raise InkError("point 1 is a difference, but has no point before it")
            if order == '"':
                if word != "*":
                    accelerations[channel] = _number(word)
                velocities[channel] += accelerations[channel]
            elif word != "*":
                velocities[channel] = _number(word)
            values[channel] = round(values[channel] + velocities[channel], _SUM_DECIMALS)
        if channel + 1 < regular:
            raise InkError(f"point {number} has {channel + 1} values, but the format has {regular} channels")
        rows.append(values.copy())
    return np.array(rows)


def _number(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        word = "".join(word.split())
    return (
        _BOOLEANS[word]
        if word in _BOOLEANS
        else float(int(word.replace("#", ""), 16) if "#" in word else word)
    )
