"""Checks of JSON values. Each returns the value or raises an InkError that says what was expected."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from math import isfinite
from typing import Any, TypeVar

import numpy as np

from strokewise.formats.limits import (
    MAX_ID,
    MAX_JSON_CONTAINERS,
    MAX_JSON_VALUES,
    MAX_NESTING,
    MAX_PAGE_POINTS,
)
from strokewise.ink import Floats, InkError

Value = TypeVar("Value")

_NUMBER_TYPES = frozenset((int, float))
_TYPE_NAMES: dict[type, str] = {dict: "an object", list: "a list", str: "text", bool: "true or false"}
_LONGEST_QUOTE = 40


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place` before the message of any InkError raised inside."""
    try:
        yield
    except InkError as error:
        raise InkError(f"{place}: {error}") from None


def shown(value: Any) -> str:
    """A value from a file, made short and single-line for a message."""
    if isinstance(value, dict | list):
        return _TYPE_NAMES[type(value)]
    text = json.dumps(value, default=repr)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def typed(value: Any, kind: type[Value], name: str) -> Value:
    if not isinstance(value, kind):
        raise InkError(f"{name} must be {_TYPE_NAMES[kind]}, not {shown(value)}")
    return value


def one_of(value: Any, choices: Collection[Value], name: str) -> Value:
    for choice in choices:
        if type(value) is type(choice) and value == choice:
            return choice
    raise InkError(f"{name} must be one of {', '.join(map(shown, choices))}, not {shown(value)}")


def identifier(value: Any, name: str) -> int:
    if type(value) not in _NUMBER_TYPES or not abs(value) <= MAX_ID or value % 1:
        raise InkError(f"{name} must be a whole number below 2^53, not {shown(value)}")
    return int(value)


def number(value: Any, low: float, high: float, name: str) -> float:
    if type(value) not in _NUMBER_TYPES or not low <= value <= high:
        raise InkError(f"{name} must be a number from {low:g} to {high:g}, not {shown(value)}")
    return float(value)


def numbers(values: Any, low: float, high: float, name: str) -> Floats:
    """A list of numbers as an array. The loop runs only to find the place of a fault."""
    if typed(values, list, name) and set(map(type, values)) <= _NUMBER_TYPES:
        with suppress(OverflowError):
            # min and max can step over a NaN, but the sum cannot.
            if low <= min(values) and max(values) <= high and isfinite(sum(values)):
                return np.array(values, dtype=np.float64)
    return np.array([number(value, low, high, f"{name}[{index}]") for index, value in enumerate(values)])


def writable(value: Value, name: str, depth: int = 0) -> Value:
    """Any JSON value that can be written again: Python's parser also lets NaN and Infinity in."""
    if isinstance(value, float) and not isfinite(value):
        raise InkError(f"{name} holds {shown(value)}, which is not a JSON number")
    if isinstance(value, dict | list):
        if depth > MAX_NESTING:
            raise InkError(f"{name} is nested more than {MAX_NESTING} deep")
        for item in value.values() if isinstance(value, dict) else value:
            if type(item) not in (int, str):
                writable(item, name, depth + 1)
    return value


def check_page_points(count: int) -> None:
    if count > MAX_PAGE_POINTS:
        raise InkError(f"a page may have at most {MAX_PAGE_POINTS:,} points")


def parse_json(source: str | bytes) -> Any:
    try:
        text = source if isinstance(source, str) else source.decode(json.detect_encoding(source))
    except UnicodeDecodeError as error:
        raise InkError(f"not JSON text: byte {error.start} is not valid {error.encoding}") from None
    if len(text) > MAX_JSON_CONTAINERS and (
        text.count(",") > MAX_JSON_VALUES or text.count("[") + text.count("{") > MAX_JSON_CONTAINERS
    ):
        raise InkError(f"more values than a page of {MAX_PAGE_POINTS:,} points, the limit, can have")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in error.doc.strip() else ""
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        if error.msg == "Extra data":
            cause = "more follows the page; several pages go one a line in a .jsonl file"
        raise InkError(f"broken JSON at {line}column {error.colno}: {cause}") from None
    except ValueError:
        raise InkError("broken JSON: a number has too many digits") from None
    except RecursionError:
        raise InkError(f"the JSON is nested more than {MAX_NESTING} deep") from None
