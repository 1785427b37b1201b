"""Write the example drawings that collect mode shows: `python -m tools.prompts`.

They are kept in the repository, so that a new release does not change them in the middle of a study.
"""

import json
from pathlib import Path

import numpy as np
from numpy.random import default_rng

from strokewise.ink import Floats, Json
from strokewise.ink.geometry import bounds, length, resample
from strokewise.study.sketches import SKETCHES, Hand, draw, thesis

OUTPUT = Path(__file__).parents[1] / "static" / "collect" / "drawings.js"
SEED = 4
STEP_PIXELS = 2.5
"""Short enough that a small letter shows no corners."""
MARGIN_PIXELS = 6


def drawing(name: str) -> Json:
    lines = [stroke.points for stroke in draw(name, default_rng(SEED), hand=Hand()).strokes]
    left, top, right, bottom = bounds(np.vstack(lines)) + np.array([-1, -1, 1, 1]) * MARGIN_PIXELS
    path = "".join(_path(line - (left, top)) for line in lines)
    return {"width": round(right - left), "height": round(bottom - top), "path": path}


def _path(line: Floats) -> str:
    points = resample(line, 2 + int(length(line) / STEP_PIXELS)).round(1)
    return "M" + " ".join(f"{x:g} {y:g}" for x, y in points)


def main() -> None:
    names = [name for name, sketch in SKETCHES.items() if sketch.__module__ == thesis.__name__]
    entries = "".join(f"  {json.dumps([name, drawing(name)])},\n" for name in names)
    header = "// Written by `python -m tools.prompts`.\n// biome-ignore format: one drawing a line\n"
    OUTPUT.write_text(f"{header}export default new Map([\n{entries}]);\n", newline="\n")


if __name__ == "__main__":
    main()
