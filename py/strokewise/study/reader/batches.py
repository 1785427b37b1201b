"""Batches of distorted writing.

A batch holds lines of nearly one length, each resampled to exactly that length. So nothing is
padded, a whole batch is distorted in a few array operations, and the slight stretch teaches the
network to bear with a misjudged size.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from strokewise.ink import Floats
from strokewise.read.frames import STEPS_PER_FRAME, Floats32, frame_count, network_inputs
from strokewise.read.trace import Trace

FRAMES_PER_BATCH = 3600
# Lengths come in steps of this ratio. PyTorch compiles its LSTM once for each.
LENGTH_RATIO = 1.12
# Standard deviations of the distortions. Sizes and widths are logarithms, tilt is in radians.
PACE, SIZE, WIDTH, SLANT, TILT, RISE = 0.08, 0.12, 0.14, 0.22, 0.08, 0.2
# Wobbles as (wavelength in steps, height): within a letter, between letters, and of the baseline.
WOBBLES = ((5, 0.07), (16, 0.16), (90, 0.2))
STROKE_SHIFT = 0.18
# The picture is hidden this often, so that the pen's motion alone must also be enough.
BLIND_SHARE = 0.1


class Example(NamedTuple):
    trace: Trace
    text: str


class Batch(NamedTuple):
    motion: Floats32
    pictures: Floats32
    texts: list[str]


def plan_batches(examples: Sequence[Example], rng: np.random.Generator) -> list[tuple[int, list[Example]]]:
    """Every example once, in groups that share a number of frames, in random order."""
    by_length = defaultdict(list)
    lengths = np.log([frame_count(example.trace) for example in examples]) + rng.normal(
        0, PACE, len(examples)
    )
    frames = np.ceil(LENGTH_RATIO ** np.round(lengths / np.log(LENGTH_RATIO)) - 0.25).astype(int)
    for index in rng.permutation(len(examples)):
        by_length[int(frames[index])].append(examples[index])
    groups = []
    for length, members in by_length.items():
        size = max(1, FRAMES_PER_BATCH // length)
        groups += [(length, members[start : start + size]) for start in range(0, len(members), size)]
    return [groups[index] for index in rng.permutation(len(groups))]


def distorted(frames: int, examples: Sequence[Example], rng: np.random.Generator) -> Batch:
    count, steps = len(examples), frames * STEPS_PER_FRAME
    stops = np.exp(_smooth_noise(rng, count, steps + 1, 12) * PACE).cumsum(axis=1)
    stops = (stops - stops[:, :1]) / (stops[:, -1:] - stops[:, :1])
    paths = np.array(
        [trace.at(row * trace.along[-1]) for (trace, _), row in zip(examples, stops, strict=True)]
    )

    x, y = paths[:, 0], paths[:, 1]
    size, width, slant, tilt, rise = rng.normal(0, (SIZE, WIDTH, SLANT, TILT, RISE), (count, 5)).T[..., None]
    # Long lines are levelled well before they are read, so they are tilted less.
    tilt /= np.maximum(1, x.std(axis=1, keepdims=True) / 4)
    x[:], y[:] = (x * np.exp(width) + y * (slant - tilt)) * np.exp(size), (y + x * tilt + rise) * np.exp(size)
    strength = rng.uniform(0, 1.4, (count, 1))
    for wavelength, height in WOBBLES:
        for axis in (x, y):
            axis += _smooth_noise(rng, count, steps + 1, wavelength) * (height * strength)

    # The distance covered in the air stands still along a stroke, so it moves each stroke as one.
    strokes = (np.arange(count)[:, None] * steps + paths[:, 2]).ravel()
    for axis in (x, y):
        shifts = rng.normal(0, STROKE_SHIFT, count * steps)
        axis += np.interp(strokes, np.arange(count * steps), shifts).reshape(count, -1) * strength

    motion, pictures = network_inputs(paths)
    pictures[rng.random(count) < BLIND_SHARE] = 0
    return Batch(motion, pictures, [example.text for example in examples])


def _smooth_noise(rng: np.random.Generator, rows: int, length: int, wavelength: int) -> Floats:
    knots = rng.standard_normal((rows, length // wavelength + 3))
    share, knot = np.modf(np.arange(length) / wavelength + rng.random())
    before = knot.astype(np.intp)
    noise: Floats = knots[:, before] * (1 - share) + knots[:, before + 1] * share
    return noise
