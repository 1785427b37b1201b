"""Each feature, defined once. The CSV header, docs/features.md and the page's inspector come from here."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from strokewise.features.thesis import motion, outline, turning
from strokewise.features.thesis.batch import Batch, Reading, per_length, shared
from strokewise.features.thesis.crossings import contacts
from strokewise.ink import Floats

Need = Literal["pressure", "times", "last", "next", "others", "reader"]

# What the thesis puts in place of a jump that does not exist (6.3.1): very far, very long, very slow.
ENDLESS = 1e6


class Feature(NamedTuple):
    number: int
    name: str
    title: str
    unit: str
    """Empty for a ratio."""
    category: str
    description: str
    measure: Callable[[Batch], Floats] | None
    """None for feature 46, which is text."""
    needs: tuple[Need, ...] = ()
    """What it takes beyond the stroke's own points."""
    substitute: float | None = None
    """Its value in the thesis's second analysis, where there is no last or next stroke."""

    @property
    def can_be_missing(self) -> bool:
        return bool(set(self.needs) - {"others"})

    def show(self, value: float) -> str:
        """A value with its unit, for people."""
        if np.isnan(value):
            return "missing"
        digits = f"{value:,.0f}" if abs(value) >= 1e4 else f"{value:.5g}"
        return digits if self.unit in ("", "count") else f"{digits} {self.unit}"


@shared
def readings(batch: Batch) -> list[Reading | None]:
    starts = batch.first_strokes.tolist()
    rows = (batch.strokes[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return [batch.read(strokes) if batch.read else None for strokes in rows]


# The table reads best with one feature to an entry, which the formatter would spread over nine lines.
# fmt: off
FEATURES = (
    Feature(1, "max_pressure", "Maximum pressure", "", "pressure",
            "The highest pressure, from 0 to 1.",
            lambda b: b.max(motion.pressures(b)), ("pressure",)),
    Feature(2, "min_pressure", "Minimum pressure", "", "pressure",
            "The lowest pressure, from 0 to 1.",
            lambda b: b.min(motion.pressures(b)), ("pressure",)),
    Feature(3, "mean_pressure", "Average pressure", "", "pressure",
            "The mean over the samples, from 0 to 1.",
            lambda b: b.sum(motion.pressures(b)) / b.sizes, ("pressure",)),
    Feature(4, "pressure_minima", "Pressure minima", "count", "pressure",
            "How often pressure falls and then rises, unsmoothed.",
            motion.pressure_minima, ("pressure",)),

    Feature(5, "duration", "Duration", "ms", "time",
            "From pen-down to pen-up.",
            motion.duration, ("times",)),
    Feature(6, "max_speed", "Maximum speed", "HIMETRIC/ms", "time",
            "The fastest step between two samples.",
            lambda b: motion.speeds(b).most, ("times",)),
    Feature(7, "min_speed", "Minimum speed", "HIMETRIC/ms", "time",
            "The slowest step between two samples.",
            lambda b: motion.speeds(b).least, ("times",)),
    Feature(8, "mean_speed", "Average speed", "HIMETRIC/ms", "time",
            "The mean of the steps' speeds.",
            lambda b: motion.speeds(b).mean, ("times",)),
    Feature(9, "time_from_last", "Time from last stroke", "ms", "time",
            "From the last stroke's pen-up to this pen-down.",
            lambda b: motion.from_last(b).time, ("times", "last"), ENDLESS),
    Feature(10, "time_to_next", "Time till next stroke", "ms", "time",
            "From this pen-up to the next stroke's pen-down.",
            lambda b: motion.to_next(b).time, ("times", "next"), ENDLESS),
    Feature(11, "speed_from_last", "Speed from last stroke", "HIMETRIC/ms", "time",
            "Distance from the last stroke over time from it.",
            lambda b: motion.from_last(b).speed, ("times", "last"), -ENDLESS),
    Feature(12, "speed_to_next", "Speed to next stroke", "HIMETRIC/ms", "time",
            "Distance to the next stroke over time till it.",
            lambda b: motion.to_next(b).speed, ("times", "next"), -ENDLESS),
    Feature(13, "speed_minima", "Speed minima", "count", "time",
            "How often the smoothed step falls below a fifth of the longest step, then recovers.",
            motion.speed_minima),

    Feature(14, "self_intersections", "Self-intersections", "count", "intersections",
            "Points where the stroke crosses itself.",
            lambda b: contacts(b).with_itself),
    Feature(15, "ends_meet", "Ends meet", "", "intersections",
            "1 if the ends are within a tenth of the stroke's length of each other, else 0.",
            outline.ends_meet),
    Feature(16, "other_self_intersections", "Other self-intersections", "count", "intersections",
            "Feature 14 less feature 15, so -1 if the ends meet without crossing.",
            lambda b: contacts(b).with_itself - outline.ends_meet(b)),
    Feature(17, "other_intersections", "Intersections with others", "count", "intersections",
            "Points where it crosses other strokes.",
            lambda b: contacts(b).with_others, ("others",)),
    Feature(18, "total_intersections", "Total intersections", "count", "intersections",
            "Feature 14 plus feature 17.",
            lambda b: contacts(b).with_itself + contacts(b).with_others, ("others",)),
    Feature(19, "other_strokes_crossed", "Other strokes crossed", "count", "intersections",
            "How many other strokes it crosses.",
            lambda b: contacts(b).other_strokes, ("others",)),
    Feature(20, "total_strokes_crossed", "Total strokes crossed", "count", "intersections",
            "Feature 19, plus 1 if it crosses itself.",
            lambda b: contacts(b).other_strokes + (contacts(b).with_itself > 0), ("others",)),

    Feature(21, "length", "Length", "HIMETRIC", "size",
            "The distance along the ink.",
            outline.length),
    Feature(22, "bbox_area", "Bounding box area", "HIMETRIC²", "size",
            "Width times height.",
            lambda b: outline.box(b).area),
    Feature(23, "bbox_height", "Bounding box height", "HIMETRIC", "size",
            "From the highest sample to the lowest.",
            lambda b: outline.box(b).height),
    Feature(24, "bbox_width", "Bounding box width", "HIMETRIC", "size",
            "From the leftmost sample to the rightmost.",
            lambda b: outline.box(b).width),
    Feature(25, "distance_from_last", "Distance from last stroke", "HIMETRIC", "size",
            "From the last stroke's end to this one's start.",
            lambda b: motion.from_last(b).distance, ("last",), ENDLESS),
    Feature(26, "distance_to_next", "Distance to next stroke", "HIMETRIC", "size",
            "From this stroke's end to the next one's start.",
            lambda b: motion.to_next(b).distance, ("next",), ENDLESS),
    Feature(27, "ink_inside", "Ink inside", "points", "size",
            "The stroke's own number of samples, so it depends on the sampling rate.",
            lambda b: b.sizes.astype(float)),
    Feature(28, "bbox_diagonal", "Bounding box diagonal", "HIMETRIC", "size",
            "The length of the box's diagonal.",
            lambda b: outline.box(b).diagonal),
    Feature(29, "first_to_last", "First to last point", "", "size",
            "The distance between the ends, over the stroke's length.",
            outline.end_gap),
    Feature(30, "length_to_diagonal", "Length to diagonal", "", "size",
            "Feature 21 over feature 28.",
            lambda b: per_length(outline.length(b), outline.box(b).diagonal)),
    Feature(31, "perimeter_to_area", "Perimeter to area", "HIMETRIC", "size",
            "The convex hull's area over its perimeter, despite the name.",
            outline.hull_area_per_perimeter),
    Feature(32, "hull_area_ratio", "Convex hull area ratio", "", "size",
            "The hull's area over that of the smallest enclosing rectangle at any slope.",
            outline.hull_fill),
    Feature(33, "rectangle_ratio", "Rectangle ratio", "", "size",
            "That rectangle's longer side over its shorter.",
            lambda b: outline.rectangle(b).ratio),
    Feature(34, "width_to_height", "Width to height", "", "size",
            "Feature 24 over feature 23.",
            lambda b: outline.box(b).ratio),

    Feature(35, "initial_cos", "Cosine of initial angle", "", "curvature",
            "Of the direction from the first sample to the third; 0 if they coincide.",
            lambda b: turning.initial_direction(b).real),
    Feature(36, "initial_sin", "Sine of initial angle", "", "curvature",
            "Of the same direction, with y down; 0 if they coincide.",
            lambda b: turning.initial_direction(b).imag),
    Feature(37, "bbox_angle", "Angle of box diagonal", "rad", "curvature",
            "atan(height / width); 0 if the width is 0.",
            outline.box_angle),
    Feature(38, "first_to_last_cos", "Cosine from first to last", "", "curvature",
            "Of the direction from the first sample to the last; 0.707 if they coincide.",
            lambda b: turning.overall_direction(b).real),
    Feature(39, "first_to_last_sin", "Sine from first to last", "", "curvature",
            "Of the same direction, with y down; 0.707 if they coincide.",
            lambda b: turning.overall_direction(b).imag),
    Feature(40, "total_angle", "Total angle", "rad", "curvature",
            "The sum of the signed angles at the samples; anticlockwise is positive.",
            lambda b: b.sum(turning.angles(b))),
    Feature(41, "absolute_angle", "Sum of absolute angles", "rad", "curvature",
            "The same angles, without their signs.",
            lambda b: b.sum(np.abs(turning.angles(b)))),
    Feature(42, "squared_angle", "Sum of squared angles", "rad²", "curvature",
            "The same angles, squared.",
            lambda b: b.sum(turning.angles(b) ** 2)),
    Feature(43, "bezier_cusps", "Bézier cusps", "count", "curvature",
            "The two ends, and each turn of over 75° between the 2.5 mm before and after it.",
            lambda b: turning.cusps(b, turning.BEZIER_CUSP)),
    Feature(44, "polyline_cusps", "Polyline cusps", "count", "curvature",
            "The two ends, and each turn of over 50° between the 1 mm before and after it.",
            lambda b: turning.cusps(b, turning.POLYLINE_CUSP)),

    Feature(45, "reader_confidence", "Reader's confidence", "", "recognition",
            "How sure our handwriting reader is of the stroke read alone, from 0 to 1.",
            lambda b: np.array([each.confidence if each else np.nan for each in readings(b)]), ("reader",)),
    Feature(46, "reader_text", "Reader's best guess", "", "recognition",
            "What the reader takes the stroke to say. It is text, so no model uses it.",
            None, ("reader",)),
)
# fmt: on

NUMERIC = {feature.name: feature for feature in FEATURES if feature.measure}
"""Features 1 to 45, by name."""

RUBINE = tuple(FEATURES[number - 1].name for number in (35, 36, 37, 29, 38, 39, 40, 41, 42, 28, 30, 31, 32))
"""InkKit's variant of Rubine's features: 3 to 15 of table 12."""
