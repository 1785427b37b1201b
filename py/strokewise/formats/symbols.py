"""The check of a page's `symbols` and `recognised`."""

from collections.abc import Set
from typing import Any

from strokewise.formats.checks import identifier, one_of, typed, within, writable
from strokewise.ink import InkError, Json

KINDS = (
    "text",
    "line",
    "arrow",
    "rectangle",
    "ellipse",
    "triangle",
    "diamond",
    "parallelogram",
    "hexagon",
    "cylinder",
    "other",
)
REFERENCES = ("from", "to", "owner")


def check_symbols(symbols: Any, stroke_ids: Set[int], name: str) -> list[Json]:
    checked = typed(symbols, list, name)
    for index, symbol in enumerate(checked):
        with within(f"{name}[{index}]"):
            _check_symbol(typed(symbol, dict, "a symbol"), stroke_ids)
    return checked


def _check_symbol(symbol: Json, stroke_ids: Set[int]) -> None:
    if not typed(symbol.get("strokes"), list, "strokes"):
        raise InkError("a symbol needs at least one stroke")
    for stroke_id in symbol["strokes"]:
        _check_reference(stroke_id, stroke_ids, "strokes")
    for key, value in writable(symbol, "the symbol").items():
        # A correction says "none" with null: an arrow that ends nowhere, a label that is free.
        if value is None:
            continue
        if key in REFERENCES:
            _check_reference(value, stroke_ids, key)
        elif key == "kind":
            one_of(value, KINDS, key)
        elif key == "heads":
            one_of(value, (0, 1, 2), key)
        elif key == "dashed":
            typed(value, bool, key)
        elif key in ("role", "text"):
            typed(value, str, key)


def _check_reference(value: Any, stroke_ids: Set[int], name: str) -> None:
    if identifier(value, f'the id in "{name}"') not in stroke_ids:
        raise InkError(f'"{name}" names stroke {value}, but no stroke has that id')
