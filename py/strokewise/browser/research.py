"""The research panel's questions: why a stroke got its class, and how two dividers differ."""

import math
from dataclasses import replace

import numpy as np

from strokewise.browser.session import Session, make_divider
from strokewise.divide import Divider, divide, with_classes
from strokewise.divide.grouping import group_strokes
from strokewise.divide.thesis.tree_divider import PublishedTree, reader
from strokewise.features.thesis import FEATURES, Feature, stroke_values
from strokewise.formats import page_from_json
from strokewise.ink import InkError, Json, Label, Page, Steps
from strokewise.study.evaluation.tally import tally
from strokewise.study.provenance import overlap

RATES = ("error", "text_error", "shape_error", "balanced_error")


def check_model(_session: Session, model: str, title: str) -> None:
    """Refuses a file that no divider can be made from."""
    make_divider(model=model, title=title)


def guess(session: Session, page: Json) -> list[Json]:
    """Classes for a page other than the one on the canvas: a study's sketch, about to be labelled."""
    divided = divide(page_from_json(page), session.divider)
    return [{"id": stroke.id, "p_text": stroke.p_text} for stroke in divided.strokes]


def inspect(session: Session, stroke: int, read: bool = False) -> Json:
    """The features of the stroke with this id, and the reasons for its class or the divider's refusal.

    `read` asks the handwriting reader for features 45 and 46.
    """
    page = session.page
    ids = [each.id for each in page.strokes]
    if stroke not in ids:
        raise InkError("that stroke is no longer on the page")
    index = ids.index(stroke)
    groups = group_strokes(page, session.grouping)
    group = next(group for group in groups if index in group)
    values = stroke_values(page, index, reader() if read else None)[0]
    report = {
        "predicted": page.strokes[index].predicted,
        "p_text": page.strokes[index].p_text,
        "group": [ids[member] for member in group],
        "features": [_feature_row(*pair) for pair in zip(FEATURES, values, strict=True)],
    }
    try:
        if isinstance(session.divider, PublishedTree) and session.grouping != "single":
            return report | {"why": session.divider.explain_group(page, groups, index), "voted": False}
        return report | {"why": session.divider.explain(page, index), "voted": len(group) > 1}
    except InkError as error:
        return report | {"refusal": str(error)}


def compare(session: Session, dividers: list[Json], labels: list[tuple[int, Label]]) -> Steps[list[Json]]:
    """For each divider, the ids that it calls text and its errors on the labelled strokes, or its refusal."""
    label_of = dict(labels)
    page = session.page
    page.strokes = [replace(stroke, label=label_of.get(stroke.id)) for stroke in page.strokes]
    sides: list[Json] = []
    for choice in dividers:
        grouping = choice.pop("grouping", "single")
        try:
            sides.append((yield from _score(page, make_divider(**choice), grouping)))
        except InkError as error:
            sides.append({"refusal": str(error)})
    return sides


def _score(page: Page, divider: Divider, grouping: str) -> Steps[Json]:
    # The follower works in steps, so the pen's strokes get their colours in between.
    if grouping == "single":
        divided = with_classes(page, (yield from divider.follow()(page)))
    else:
        divided = divide(page, divider, grouping)
    is_text = np.array([stroke.predicted == "text" for stroke in divided.strokes], dtype=bool)
    counts = tally(page, is_text)
    rates = {name: getattr(counts, name) for name in RATES}
    return {
        "text": [stroke.id for stroke in divided.strokes if stroke.predicted == "text"],
        "wrong": counts.wrong,
        "seen": bool(overlap(divider.trained_on, [page])),
        **{name: None if math.isnan(rate) else rate for name, rate in rates.items()},
    }


def _feature_row(feature: Feature, value: float | str | None) -> Json:
    return {
        "number": feature.number,
        "title": feature.title,
        "category": feature.category,
        "description": feature.description,
        "needs_reader": "reader" in feature.needs,
        "value": value if value is None or isinstance(value, str) else feature.show(value),
    }
