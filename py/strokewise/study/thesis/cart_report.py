"""What the analysis found, in the forms of the thesis: tables 21 and 22, figures 18 and 19, Appendix B."""

import math
from pathlib import Path
from typing import NamedTuple

from strokewise.divide.thesis.drawing import draw_tree
from strokewise.divide.thesis.tree import Tree, in_order
from strokewise.features.thesis import NUMERIC
from strokewise.study import charts, markup
from strokewise.study.markup import Markup, tag
from strokewise.study.tables import Table, format_table, percent
from strokewise.study.thesis.growing import FEWEST_TO_SPLIT
from strokewise.study.thesis.pruning import Candidate, one_standard_error_line

MOST_LABELS = 8
"""As many as fit along the plot's axis."""


class Analysis(NamedTuple):
    candidates: list[Candidate]
    chosen: Candidate
    folds: int
    fold_unit: str
    substituted: bool


def format_analysis(analysis: Analysis) -> str:
    tables = (f"{title}\n{format_table(*table)}" for title, table in _tables(analysis).items() if table[1])
    return "\n\n".join((_summary(analysis), *tables))


def write_analysis(analysis: Analysis, path: Path) -> None:
    features, pruning, nodes, surrogates = (markup.table(*table) for table in _tables(analysis).values())
    markup.write_document(
        path,
        "Classification tree",
        tag("p", _summary(analysis)),
        markup.section(
            "The tree",
            "Each leaf gives its class, and the share of its training strokes that had it. "
            "Node numbers are on the right.",
            Markup(draw_tree(analysis.chosen.tree)),
        ),
        markup.section(
            "Significant features", "The features of the splits, nearest the root first.", features
        ),
        markup.section(
            "Pruning",
            "Errors are relative to the root's. The chosen tree, ringed, is the smallest on or under the "
            "dashed line, which is one standard error above the lowest cross-validated error.",
            markup.figure("Cross-validated error by size", _pruning_plot(analysis)),
            pruning,
        ),
        markup.section(
            "Accuracy at each node", "Of the training strokes sent each way, the share of that class.", nodes
        ),
        markup.section(
            "Surrogates",
            "Where a split's feature is missing, the first of these that can answer does.",
            surrogates,
        ),
    )


def node_accuracy(tree: Tree) -> Table:
    """Table 22. Yes is always the side with the larger share of shape."""
    rows: list[list[object]] = []
    for number in _forks(tree):
        split, yes, no = tree[number].splits[0], tree[2 * number], tree[2 * number + 1]
        shape = split.bound, percent(yes.shape / yes.strokes, 0)
        text = split.opposite().bound, percent(no.text / no.strokes, 0)
        trend = "text is lower" if split.sign == ">=" else "text is higher"
        rows.append([number, NUMERIC[split.feature].title, f"{tree[number].strokes:,}", *shape, *text, trend])
    return ["node", "feature", "strokes", "shape if", "correct", "text if", "correct", "conclusion"], rows


def _summary(analysis: Analysis) -> str:
    chosen, root = analysis.chosen, analysis.chosen.tree[1]
    base = root.wrong / root.strokes
    found = f"The tree has {chosen.leaves} leaves."
    if chosen.leaves == 1:
        cause = (
            "No split held up"
            if root.strokes >= FEWEST_TO_SPLIT
            else f"A split needs {FEWEST_TO_SPLIT} strokes"
        )
        found = f"{cause}, so the tree calls every stroke {root.label}: label more ink."
    return (
        f"{root.strokes:,} labelled strokes: {root.text:,} text and {root.shape:,} shape. {found} "
        f"Its error is {percent(chosen.error * base)} on this ink, and {percent(chosen.cv_error * base)} "
        f"over {analysis.folds} folds by {analysis.fold_unit}. The root's is {percent(base)}. "
        f"Missing neighbours are handled by {'substitutes' if analysis.substituted else 'surrogates'}."
    )


def _tables(analysis: Analysis) -> dict[str, Table]:
    tree = analysis.chosen.tree
    return {
        "Significant features": _significant_features(tree),
        "Pruning": _pruning(analysis),
        "Accuracy at each node": node_accuracy(tree),
        "Surrogates": _surrogates(tree),
    }


def _forks(tree: Tree) -> list[int]:
    return [number for number in in_order(tree) if tree[number].splits]


def _significant_features(tree: Tree) -> Table:
    nodes: dict[str, list[str]] = {}
    for number in sorted(_forks(tree)):
        nodes.setdefault(tree[number].splits[0].feature, []).append(str(number))
    return ["number", "feature", "category", "at nodes"], [
        [NUMERIC[name].number, NUMERIC[name].title, NUMERIC[name].category, ", ".join(numbers)]
        for name, numbers in nodes.items()
    ]


def _pruning(analysis: Analysis) -> Table:
    return ["cp", "splits", "error", "cross-validated", "standard error", "chosen"], [
        [
            f"{each.cp:.6f}",
            each.leaves - 1,
            *(f"{value:.5f}" for value in (each.error, each.cv_error, each.cv_deviation)),
            "yes" if each is analysis.chosen else "",
        ]
        for each in analysis.candidates
    ]


def _surrogates(tree: Tree) -> Table:
    return ["node", "rank", "yes if"], [
        [number, rank, str(split)]
        for number in _forks(tree)
        for rank, split in enumerate(tree[number].splits[1:], 1)
    ]


def _pruning_plot(analysis: Analysis) -> Markup:
    """Figure 18: a point for each subtree, with its leaves above and its cp below."""
    table = analysis.candidates
    left, right, top, bottom = 44, charts.WIDTH - 6, 26, 196
    ticks = charts.round_ticks(max(each.cv_error + each.cv_deviation for each in table))
    x, y = charts.scale(-0.5, len(table) - 0.5, left, right), charts.scale(0, ticks[-1], bottom, top)

    def label(words: object, across: float, down: float, anchor: str = "middle") -> Markup:
        return tag("text", words, x=across, y=down, text_anchor=anchor, class_="tick")

    parts = [label("leaves", 0, top - 12, "start"), label("cp", 0, bottom + 18, "start")]
    for tick in ticks:
        parts.append(tag("path", d=f"M{left} {y(tick):.1f}H{right}", class_="grid"))
        parts.append(label(f"{tick:g}", left - 6, y(tick) + 4, "end"))
    line = y(one_standard_error_line(table))
    parts.append(tag("path", d=f"M{left} {line:.1f}H{right}", class_="line", stroke_dasharray="3 3"))
    points = " ".join(f"{x(place):.1f},{y(each.cv_error):.1f}" for place, each in enumerate(table))
    parts.append(tag("polyline", points=points, class_="line"))
    for place, each in enumerate(table):
        low, high = y(each.cv_error - each.cv_deviation), y(each.cv_error + each.cv_deviation)
        parts.append(tag("path", d=f"M{x(place):.1f} {low:.1f}V{high:.1f}", class_="line"))
        parts.append(tag("circle", cx=x(place), cy=y(each.cv_error), r=2.5, class_="series-0"))
        if each is analysis.chosen:
            parts.append(tag("circle", cx=x(place), cy=y(each.cv_error), r=7, class_="line"))
        if place % math.ceil(len(table) / MOST_LABELS) == 0:
            parts += [label(each.leaves, x(place), top - 12), label(f"{each.cp:.2g}", x(place), bottom + 18)]
    return charts.chart("Cross-validated error by size of tree", bottom + 24, *parts)
