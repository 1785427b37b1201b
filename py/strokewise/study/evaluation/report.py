"""The evaluation as one HTML file, with the charts of the thesis's figures 30 to 33."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import mean, stdev

from strokewise.study.charts import Bar, bar_chart, box_plot
from strokewise.study.evaluation.bench import Evaluation
from strokewise.study.evaluation.mistakes import draw_mistakes
from strokewise.study.evaluation.runs import Run
from strokewise.study.evaluation.spread import COVERAGE, by_writer, intervals
from strokewise.study.evaluation.tally import Tally, total
from strokewise.study.folds import independent_units
from strokewise.study.markup import Markup, figure, section, table, tag, write_document
from strokewise.study.tables import percent

WORST_PAGES = 3

Chart = Mapping[str, Sequence[Bar]]


def write_report(evaluation: Evaluation, path: Path) -> None:
    grouping = evaluation.groupings[0]
    runs = [run for run in evaluation.runs if run.grouping == grouping]
    with_grouping = f"with the grouping {grouping}"
    write_document(
        path,
        "Divider evaluation",
        tag("p", "Each figure is the share of labelled strokes given the wrong class. Lower is better."),
        *(tag("p", note, class_="note") for note in evaluation.notes),
        table(*evaluation.table()),
        section(
            "By divider",
            f"Text, shape and total error, {with_grouping}. Whiskers are {COVERAGE}% intervals from "
            "resampling whole writers, or pages where writers are unknown. With only a few writers, "
            "they are too narrow.",
            _by_divider(runs),
        ),
        section("By diagram type", f"Total error over all sets, {with_grouping}.", _by_diagram(runs)),
        section(
            "By grouping",
            "Total error when strokes are grouped before they are divided; --grouping all compares them.",
            _by_grouping(evaluation.runs),
        ),
        section(
            "By writer",
            f"The spread of total error, {with_grouping}. Boxes span the quartiles; figures are medians.",
            *_by_writer(runs),
        ),
        section(
            "Worst pages",
            "The pages with the most mistakes. Blue strokes were called text and red ones shape; "
            "those on yellow are wrong, and grey ones have no label.",
            *map(_worst_pages, runs),
        ),
    )


def _by_divider(runs: list[Run]) -> Markup:
    def bars(run: Run) -> list[Bar]:
        counts, ranges = run.tally, intervals(run)
        errors = {"text": counts.text_error, "shape": counts.shape_error, "total": counts.error}
        return [Bar(name, error, ranges.get(name)) for name, error in errors.items()]

    sets = _gather(runs, lambda run: run.set_name)
    return _bar_charts({name: {run.divider: bars(run) for run in each} for name, each in sets.items()})


def _by_diagram(runs: list[Run]) -> Markup:
    tallies: dict[str, dict[str, list[Tally]]] = {}
    for run in runs:
        for outcome in run.outcomes:
            diagram = str(outcome.page.meta.get("diagram") or "no type given")
            tallies.setdefault(diagram, {}).setdefault(run.divider, []).append(outcome.tally)
    return _bar_charts(
        {
            diagram: {"": [Bar(divider, total(each).error) for divider, each in dividers.items()]}
            for diagram, dividers in tallies.items()
        }
    )


def _by_grouping(runs: list[Run]) -> Markup:
    def chart(of_set: list[Run]) -> Chart:
        return {
            divider: [Bar(run.grouping, run.tally.error, intervals(run).get("total")) for run in each]
            for divider, each in _gather(of_set, lambda run: run.divider).items()
        }

    return _bar_charts({name: chart(each) for name, each in _gather(runs, lambda run: run.set_name).items()})


def _by_writer(runs: list[Run]) -> list[Markup]:
    """Figure 33 and table 34."""
    plots: dict[str, dict[str, list[float]]] = {}
    rows = []
    for run in runs:
        errors = [counts.error for counts in by_writer(run)]
        plots.setdefault(run.set_name, {})[run.divider] = errors
        unit = independent_units([outcome.page for outcome in run.outcomes]).kind
        deviation = stdev(errors) if len(errors) > 1 else math.nan
        rows.append([run.set_name, run.divider, unit, len(errors), percent(mean(errors)), percent(deviation)])
    most = max(max(errors) for plot in plots.values() for errors in plot.values())
    return [
        _cards(
            figure(name, box_plot(f"Errors of writers in {name}", plot, most)) for name, plot in plots.items()
        ),
        table(["set", "divider", "taken by", "how many", "mean", "standard deviation"], rows),
    ]


def _worst_pages(run: Run) -> Markup:
    figures = []
    for outcome in sorted(run.outcomes, key=lambda each: -each.tally.wrong)[:WORST_PAGES]:
        counts, meta = outcome.tally, outcome.page.meta
        name = meta.get("id") or ", ".join(str(meta[key]) for key in ("diagram", "writer") if key in meta)
        if counts.wrong:
            words = (
                f"{counts.text_wrong} of {counts.text} text strokes and "
                f"{counts.shape_wrong} of {counts.shape} shape strokes are wrong."
            )
            figures.append(
                figure(str(name or "A page with no name"), tag("p", words), draw_mistakes(outcome))
            )
    heading = tag("h3", f"{run.divider} on {run.set_name}")
    return tag("div", heading, _cards(figures) if figures else tag("p", "No stroke is wrong."))


def _bar_charts(charts: Mapping[str, Chart]) -> Markup:
    """Side by side, on one scale and with the same colours."""
    bars = [bar for chart in charts.values() for group in chart.values() for bar in group]
    most = max(end for bar in bars for end in (bar.share, *(bar.interval or ())) if not math.isnan(end))
    series = list(dict.fromkeys(bar.name for bar in bars))
    return _cards(
        figure(name, bar_chart(f"Errors: {name}", chart, most, series)) for name, chart in charts.items()
    )


def _cards(figures: Iterable[Markup]) -> Markup:
    return tag("div", *figures, class_="cards")


def _gather(runs: Iterable[Run], key: Callable[[Run], str]) -> dict[str, list[Run]]:
    gathered: dict[str, list[Run]] = {}
    for run in runs:
        gathered.setdefault(key(run), []).append(run)
    return gathered
