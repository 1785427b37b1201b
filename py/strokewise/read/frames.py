"""What the network sees of a trace: how the pen moved, and a coarse picture of the ink around it.

The picture shows a t's cross and an i's dot while the pen is still on the stem, whenever they were
drawn. Everything here takes a batch of paths of one length, which keeps training cheap.
"""

import numpy as np
from numpy.typing import NDArray

from strokewise.ink import Floats
from strokewise.read.trace import Trace

Floats32 = NDArray[np.float32]

# About 18 steps and 3 frames a letter: the fewest that leave CTC room for "ll" and "i=1".
STEP = 0.45
STEPS_PER_FRAME = 6
MOTION = ("dx", "dy", "cos", "sin", "bend", "turn", "y", "behind", "in_air")
# The picture covers ascenders to descenders, and a letter's width to either side.
CELL, COLUMNS, ROWS = 0.65, 7, 10
PICTURE_SIZE = COLUMNS * ROWS * 2
FEATURES = [*MOTION, f"picture_{COLUMNS}x{ROWS}x2"]
# No input grows past this, so that a far jump or a stray mark cannot swamp the rest.
LIMIT = 4.0


def frame_count(trace: Trace) -> int:
    return max(2, round(trace.along[-1] / (STEP * STEPS_PER_FRAME)))


def even_path(trace: Trace) -> Floats:
    """Shape (3, steps + 1): the trace's channels at even stops that fill a whole number of frames."""
    return trace.at(np.linspace(0, trace.along[-1], frame_count(trace) * STEPS_PER_FRAME + 1))


def network_inputs(paths: Floats) -> tuple[Floats32, Floats32]:
    """From (batch, 3, steps + 1), motion (batch, steps, MOTION) and a picture for each frame."""
    channels = paths.transpose(1, 0, 2).astype(np.float32)
    dx, dy, in_air = np.diff(channels) / STEP
    x, y = (channels[:2, :, 1:] + channels[:2, :, :-1]) / 2
    in_air = np.minimum(in_air, 1)
    # The added tenth makes a resting pen point nowhere.
    speed = np.sqrt(dx * dx + dy * dy) + 0.1
    cos, sin = dx / speed, dy / speed
    last_cos, last_sin = (np.concatenate((part[:, :1], part[:, :-1]), axis=1) for part in (cos, sin))
    bend = 1 - cos * last_cos - sin * last_sin
    turn = 2 * (sin * last_cos - cos * last_sin)
    behind = (np.maximum.accumulate(x, axis=1) - x) / 2
    motion = np.stack((dx, dy, cos, sin, bend, turn, y, behind, 2 * in_air), axis=-1)
    return motion.clip(-LIMIT, LIMIT), _pictures(x, y, 1 - in_air, cos * cos)


def _pictures(x: Floats32, y: Floats32, inked: Floats32, level: Floats32) -> Floats32:
    """For each frame, the level and the upright ink in the columns around the pen."""
    batch = len(x)
    column = ((x - x.min(axis=1, keepdims=True)) / CELL).astype(np.intp) + COLUMNS // 2
    width = int(column.max()) + COLUMNS // 2 + 1
    column += np.arange(batch)[:, None] * width
    row = (y / CELL + ROWS / 2).clip(0, ROWS - 1).astype(np.intp)
    cells = (column * ROWS + row).ravel()
    layers = [
        np.bincount(cells, (inked * share).ravel(), batch * width * ROWS) for share in (level, 1 - level)
    ]
    grid = np.sqrt(np.stack(layers, axis=-1, dtype=np.float32).clip(0, LIMIT)).reshape(batch * width, -1)
    seen = column[:, STEPS_PER_FRAME // 2 :: STEPS_PER_FRAME, None] + np.arange(COLUMNS) - COLUMNS // 2
    pictures: Floats32 = grid[seen].reshape(batch, -1, PICTURE_SIZE)
    return pictures
