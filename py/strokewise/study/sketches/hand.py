"""How one writer moves along a path: speed, tremor and pressure. Lengths are millimetres."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from strokewise.ink import Floats
from strokewise.ink.geometry import arc_lengths

SAMPLING_INTERVALS_MS = (4.2, 7.5, 8.3, 16.7)
"""An Apple Pencil, a tablet PC, and screens that report at 120 and 60 Hz."""
CORNER_BRAKING = 3.5
"""A turn of one radian makes a step take this many times longer again."""
WOBBLE_WAVELENGTHS_MM = np.array([70.0, 26.0, 9.0])
WOBBLE_AMPLITUDES_MM = np.array([0.34, 0.11, 0.025])
_SOFTEN = np.array([0.25, 0.5, 0.25])


@dataclass(frozen=True)
class Hand:
    """One writer's habits. The defaults are a neat writer's."""

    unsteadiness: float = 1.0
    pace: float = 1.0
    force: float = 0.5
    interval_ms: float = 7.5
    letter_height: float = 5.0
    lifts: float = 0.0
    """The chance of lifting the pen at a corner, or before an arrow's head."""
    late_labels: float = 0.0
    """The chance of leaving a label until the rest is drawn."""

    @classmethod
    def random(cls, rng: Generator) -> "Hand":
        return cls(
            unsteadiness=rng.uniform(0.5, 1.7),
            pace=rng.uniform(0.65, 1.5),
            force=rng.uniform(0.3, 0.7),
            interval_ms=SAMPLING_INTERVALS_MS[rng.integers(len(SAMPLING_INTERVALS_MS))],
            letter_height=rng.uniform(4.2, 5.8),
            lifts=(0.0, 0.15, 0.5, 0.95)[rng.integers(4)],
            late_labels=(0.0, 0.0, 0.25, 1.0)[rng.integers(4)],
        )

    def trace(self, path: Floats, rng: Generator, wobble: bool = True) -> Floats:
        """Samples along the path, as columns of x, y, milliseconds from pen-down, and pressure."""
        along = arc_lengths(path)
        length = float(along[-1])
        steps = min(16 + int(length * 2), 400)
        stops = np.arange(steps + 1) * (length / steps)
        places = np.interp(stops, along, path[:, 0] + 1j * path[:, 1])

        moves = places[1:] - places[:-1]
        effort = np.ones(steps)
        effort[1:] += CORNER_BRAKING * np.abs(np.angle(moves[1:] * moves[:-1].conj()))
        effort[[0, -1]] += steps / 6  # The pen starts from rest and comes to rest.
        clock = np.zeros(steps + 1)
        np.convolve(effort, _SOFTEN, "same").cumsum(out=clock[1:])

        # People take little longer over a long stroke than over a short one: they move faster.
        duration = 62 * (length + 0.3) ** 0.58 * rng.uniform(0.85, 1.15) / self.pace
        times = np.arange(2 + int(duration / self.interval_ms)) * self.interval_ms
        share = times / times[-1]
        reached = np.interp(share * clock[-1], clock, stops)
        pen = np.interp(reached, stops, places)
        if wobble:
            phases = rng.uniform(0, 2 * np.pi, (2, 1, 3))
            waves = np.sin(reached[:, None] * (2 * np.pi / WOBBLE_WAVELENGTHS_MM) + phases)
            dx, dy = waves @ WOBBLE_AMPLITUDES_MM * (self.unsteadiness * min(1.0, length / 40))
            pen += dx + 1j * dy

        samples = np.empty((len(times), 4))
        samples[:, 0], samples[:, 1], samples[:, 2] = pen.real, pen.imag, times
        envelope = np.interp(share, (0, 0.15, 0.55, 0.88, 1), (0.55, 0.95, rng.uniform(0.9, 1.2), 1.05, 0.5))
        samples[:, 3] = np.minimum(self.force * envelope, 1)
        return samples
