"""Long work as a generator of short steps.

The browser has one worker. It runs a job a step at a time, so that it can show progress and
colour a new stroke in between.
"""

from collections.abc import Generator
from typing import TypeVar, cast

Result = TypeVar("Result")
Steps = Generator[float, None, Result]
"""Yields the share done, from 0 to 1, after each step, and returns the result."""


def finish(steps: Steps[Result]) -> Result:
    """Run every step, and give the result."""
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return cast(Result, done.value)


def portion(steps: Steps[Result], start: float, end: float) -> Steps[Result]:
    """The same steps, as the part of a longer job that runs from share `start` to share `end`."""
    try:
        while True:
            yield start + (end - start) * next(steps)
    except StopIteration as done:
        return cast(Result, done.value)
