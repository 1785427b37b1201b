"""Charts as inline SVG, styled by report.css. Every bar is named beside it, so none depends on its colour."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from strokewise.study.markup import Markup, tag
from strokewise.study.tables import percent

WIDTH = 360
ROW = 17
LEFT, RIGHT = 104, 312
"""The ends of the axis. Names go before it, and figures after."""
LONGEST_NAME = 16
SERIES_COLOURS = 6
WHISKER_REACH = 1.5
"""Tukey's rule, in heights of the box."""

Scale = Callable[[float], float]


class Bar(NamedTuple):
    name: str
    share: float
    interval: tuple[float, float] | None = None


def bar_chart(title: str, groups: Mapping[str, Sequence[Bar]], most: float, series: Sequence[str]) -> Markup:
    """Groups of bars, on an axis that reaches `most`. A name's place in `series` picks its colour."""
    ticks = round_ticks(most)
    x = scale(0, ticks[-1], LEFT, RIGHT)
    parts, y = [], 0
    for heading, bars in groups.items():
        y += 4
        if heading:
            y += ROW
            parts.append(_name(heading, 0, y - 4, WIDTH // 7, class_="heading"))
        for name, share, interval in bars:
            marks = [] if math.isnan(share) else [_box(x(0), x(share), y, series.index(name))]
            if interval:
                marks.append(_whisker(x(interval[0]), x(interval[1]), y))
            parts += _row(name, percent(share), y, marks)
            y += ROW
    return _with_axis(title, parts, y, ticks, x)


def box_plot(title: str, samples: Mapping[str, Sequence[float]], most: float) -> Markup:
    """Median, quartiles, whiskers and outliers. The figure beside each is its median."""
    ticks = round_ticks(most)
    x = scale(0, ticks[-1], LEFT, RIGHT)
    parts, y = [], 6
    for name, shares in samples.items():
        low, median, high = np.percentile(shares, [25, 50, 75]).tolist()
        reach = WHISKER_REACH * (high - low)
        usual = [share for share in shares if low - reach <= share <= high + reach]
        marks = [
            _whisker(x(min(usual)), x(max(usual)), y),
            _box(x(low), x(high), y, 0),
            tag("path", d=f"M{x(median):.1f} {y + 1}v{ROW - 2}", class_="line", stroke_width=2),
            *(tag("circle", cx=x(share), cy=y + ROW / 2, r=2) for share in sorted(set(shares) - set(usual))),
        ]
        parts += _row(name, percent(median), y, marks)
        y += ROW + 8
    return _with_axis(title, parts, y, ticks, x)


def chart(title: str, height: int, *parts: Markup) -> Markup:
    return tag("svg", *parts, class_="chart", role="img", aria_label=title, viewBox=f"0 0 {WIDTH} {height}")


def round_ticks(most: float) -> list[float]:
    """At most six round values, from 0 to at least `most`."""
    step = next((step for step in (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25) if most <= 5 * step), 0.5)
    return [step * count for count in range(max(math.ceil(most / step - 1e-9), 1) + 1)]


def scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: float(start + (value - low) / (high - low) * (end - start))


def _with_axis(title: str, parts: list[Markup], bottom: int, ticks: list[float], x: Scale) -> Markup:
    grid = [tag("path", d=f"M{x(tick):.1f} 4V{bottom + 4}", class_="grid") for tick in ticks]
    labels = [
        tag("text", f"{tick * 100:g}%", x=x(tick), y=bottom + 17, text_anchor="middle", class_="tick")
        for tick in ticks
    ]
    return chart(title, bottom + 22, *grid, *labels, *parts)


def _row(name: str, figure: str, y: int, marks: list[Markup]) -> list[Markup]:
    label = _name(name, LEFT - 6, y + 12, LONGEST_NAME, text_anchor="end")
    return [label, *marks, tag("text", figure, x=WIDTH, y=y + 12, text_anchor="end")]


def _name(name: str, x: int, y: int, longest: int, **attributes: str) -> Markup:
    # The middle goes, since the names of files tend to differ at their ends.
    short = name if len(name) <= longest else f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"
    return tag("text", short, tag("title", name), x=x, y=y, **attributes)


def _box(start: float, end: float, y: int, series: int) -> Markup:
    return tag(
        "rect",
        x=start,
        y=y + 2,
        width=end - start,
        height=ROW - 4,
        class_=f"series-{series % SERIES_COLOURS}",
    )


def _whisker(start: float, end: float, y: int) -> Markup:
    return tag("path", d=f"M{start:.1f} {y + 5.5}v6m0 -3H{end:.1f}m0 -3v6", class_="line")
