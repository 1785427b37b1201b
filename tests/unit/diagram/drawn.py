"""Sketches for the recogniser's tests, and ways to compare what it finds with what was drawn."""

from dataclasses import replace

import numpy as np

from strokewise.diagram import recognise, tidy
from strokewise.diagram.clean import Connector, Diagram, Node
from strokewise.ink import Json, Page
from strokewise.study.diagram.scores import score_diagram
from strokewise.study.sketches import Hand, Mark, Sheet


def blank(seed: int = 0, lifts: float = 0.0) -> Sheet:
    return Sheet(np.random.default_rng(seed), Hand(lifts=lifts))


def divided(page: Page, corrections: list[Json] | None = None) -> Page:
    """The ink as a faultless divider leaves it, so that these tests do not depend on the real one."""
    strokes = [
        replace(each, label=None, p_text=0.999 if each.label == "text" else 0.001) for each in page.strokes
    ]
    return replace(page, strokes=strokes, symbols=corrections or [])


def tidied(sheet: Sheet, corrections: list[Json] | None = None, domain: str = "graph") -> Diagram:
    return tidy(divided(sheet.page(), corrections), domain, read=False)


def mistakes(page: Page, domain: str = "graph") -> list[str]:
    """The measures that recognition fails, against the page's own symbols."""
    found = recognise(divided(page), domain, read=False)
    return [measure for measure, right in score_diagram(replace(found, symbols=page.symbols)) if not right]


def ids(sheet: Sheet, mark: Mark) -> list[int]:
    first = sum(len(earlier.strokes) for earlier in sheet.marks[: sheet.marks.index(mark)])
    return list(range(first, first + len(mark.strokes)))


def node_for(diagram: Diagram, sheet: Sheet, mark: Mark) -> Node:
    return next(node for node in diagram.nodes if ids(sheet, mark)[0] in node.strokes)


def connector_for(diagram: Diagram, sheet: Sheet, mark: Mark) -> Connector:
    return next(connector for connector in diagram.connectors if ids(sheet, mark)[0] in connector.strokes)


def two_boxes(seed: int = 0) -> tuple[Sheet, Mark, Mark]:
    sheet = blank(seed)
    return sheet, sheet.node("rectangle", "one", (0, 0)), sheet.node("rectangle", "two", (70, 1))


def dashes(start: tuple[float, float], end: tuple[float, float], count: int) -> list[np.ndarray]:
    return list(np.linspace(start, end, 2 * count).reshape(count, 2, 2))


def organisation_chart() -> tuple[Sheet, Mark, list[Mark]]:
    """A head and three reports, joined by a trunk, a bar and three drops."""
    sheet = blank()
    head = sheet.outline("rectangle", (0, 0), (30, 12))
    reports = [sheet.outline("rectangle", (x, 45), (30, 12)) for x in (-45, 0, 45)]
    sheet.line((0, 6.5), (0, 23))
    sheet.line((-45, 23), (45, 23))
    for x in (-45, 0, 45):
        sheet.line((x, 23), (x, 38.5))
    return sheet, head, reports
