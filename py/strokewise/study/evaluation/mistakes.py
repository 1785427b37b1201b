"""A page drawn with a divider's mistakes marked."""

import numpy as np

from strokewise.ink import Floats
from strokewise.ink.geometry import bounds
from strokewise.study.evaluation.runs import Outcome
from strokewise.study.markup import Markup, tag

GRID = 1200
"""Points are rounded to this many steps across the page: finer than the picture, and short to write."""
MARGIN = 20


def draw_mistakes(outcome: Outcome) -> Markup:
    """Strokes take the colour of the divider's answer, and wrong ones lie on a highlight."""
    strokes = outcome.page.strokes
    box = bounds(np.concatenate([stroke.points for stroke in strokes]))
    scale = GRID / max(*(box[2:] - box[:2]), 1e-9)
    layers: dict[str, list[str]] = {"mistake": [], "unlabelled": [], "shape": [], "text": []}
    for stroke, called_text in zip(strokes, outcome.finished, strict=True):
        path, answer = _path((stroke.points - box[:2]) * scale + MARGIN), "text" if called_text else "shape"
        layers[answer if stroke.label else "unlabelled"].append(path)
        if stroke.label not in (None, answer):
            layers["mistake"].append(path)
    width, height = (box[2:] - box[:2]) * scale + 2 * MARGIN
    return tag(
        "svg",
        *(tag("path", d="".join(paths), class_=layer) for layer, paths in layers.items() if paths),
        class_="ink",
        role="img",
        aria_label=f"The page, with its {outcome.tally.wrong} wrong strokes highlighted",
        viewBox=f"0 0 {width:.0f} {height:.0f}",
    )


def _path(points: Floats) -> str:
    rounded = points.round().astype(int)
    steps = np.diff(rounded, axis=0)
    # A step of no length still draws a dot.
    moves = " ".join(map(str, steps[steps.any(axis=1)].ravel())) or "0 0"
    return f"M{rounded[0, 0]} {rounded[0, 1]}l{moves}"
