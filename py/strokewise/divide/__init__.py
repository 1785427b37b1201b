"""Tells text strokes from shape strokes."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from strokewise.divide.base import Divider
from strokewise.divide.default import DefaultDivider
from strokewise.ink import Floats, InkError, Json, Page
from strokewise.ink.models import parse_model, shipped_model

__all__ = ["DIVIDERS", "Divider", "divide", "divider_from_model", "load_divider", "with_classes"]

DIVIDERS = ("default", "patel-v1", "patel-v2", "inkkit", "inkkit-2")
P_TEXT_DIGITS = 4

# The thesis's dividers are imported where they are asked for, which keeps them out of the page's start.


def load_divider(name: str | Path = "default") -> Divider:
    """One of `DIVIDERS`, or the divider in a model file."""
    if name in DIVIDERS:
        return _named(name)
    path = Path(name)
    if not path.is_file():
        raise InkError(f"{name}: no such divider or model file; the dividers are {', '.join(DIVIDERS)}")
    return divider_from_model(parse_model(path.read_bytes(), str(name)), str(name))


@cache
def _named(name: str) -> Divider:
    if name == "default":
        return DefaultDivider(shipped_model("divider"))
    from strokewise.divide import thesis

    return thesis.named(name)


def divider_from_model(model: Json, name: str = "model") -> Divider:
    try:
        if model.get("method") == "boosted":
            return DefaultDivider(model)
        if model.get("method") in ("cart", "rubine"):
            from strokewise.divide import thesis

            return thesis.from_model(model)
        raise InkError(f"its method is {model.get('method')!r}, and not boosted, cart or rubine")
    except InkError as error:
        raise InkError(f"{name}: cannot divide with this model: {error}") from error
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise InkError(f"{name}: this model is damaged ({type(error).__name__}: {error})") from error


def divide(page: Page, divider: Divider | None = None, grouping: str = "single", live: bool = False) -> Page:
    """A copy of the page with `predicted` and `p_text`; if `live`, as of each stroke's own pen-up."""
    divider = divider or load_divider()
    if grouping == "single":
        return with_classes(page, divider.at_pen_up(page) if live else divider.divide(page))
    if live:
        raise InkError("strokes are grouped on a finished page, so live answers need the grouping single")
    from strokewise.divide.grouping import group_strokes

    return with_classes(page, divider.divide_groups(page, group_strokes(page, grouping)))


def with_classes(page: Page, p_text: Floats) -> Page:
    strokes = [
        replace(stroke, p_text=p, predicted="text" if p >= 0.5 else "shape")
        for stroke, p in zip(page.strokes, p_text.round(P_TEXT_DIGITS).tolist(), strict=True)
    ]
    return replace(page, strokes=strokes)
