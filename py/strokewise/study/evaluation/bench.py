"""An evaluation: every chosen divider and grouping on every set, with what a reader must be warned of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from strokewise.divide import Divider
from strokewise.ink import InkError, Json, Page
from strokewise.study.evaluation.runs import FIRST_STROKES, InkSet, Part, Run, held_out_parts, run_divider
from strokewise.study.evaluation.spread import COVERAGE, intervals
from strokewise.study.folds import independent_units
from strokewise.study.provenance import Overlap, overlap
from strokewise.study.tables import Table, format_table, percent


@dataclass
class Evaluation:
    groupings: Sequence[str] = ("single",)
    live: bool = False
    runs: list[Run] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add_divider(self, ink: InkSet, name: str, divider: Divider) -> None:
        self._add(ink, name, [(divider, ink.pages)])

    def add_cross_validation(
        self, ink: InkSet, method: str, train: Callable[[list[Page]], Json], folds: int, seed: int
    ) -> None:
        name = f"{method} (CV)"
        if self._add(ink, name, held_out_parts(ink.pages, train, folds, seed)):
            units = independent_units(ink.pages)
            self.notes.append(
                f"{name} on {ink.name} is cross-validated in {min(folds, units.size)} folds by {units.kind}: "
                "each fold is divided by a model trained on the others."
            )

    def table(self) -> Table:
        header = ["set", "divider", "grouping", "strokes", "text", "shape", "total", "balanced"]
        header += ["pen-up", "first five"] if self.live else []
        return [*header, f"{COVERAGE}% interval of total"], [self._row(run) for run in self.runs]

    def __str__(self) -> str:
        return "\n\n".join((format_table(*self.table()), *self.notes))

    def _add(self, ink: InkSet, name: str, parts: Iterable[Part]) -> bool:
        """One divider's refusal of one set must not cost the user all the other figures."""
        try:
            parts = list(parts)
            self.runs += run_divider(ink.name, name, parts, self.groupings, self.live)
        except InkError as error:
            self.notes.append(f"{ink.name}: {name} could not be measured: {error}")
            return False
        # Cross-validation is checked too, since a method may build on a shipped model.
        if seen := [found for divider, pages in parts if (found := overlap(divider.trained_on, pages))]:
            self.notes.append(_warning(name, ink.name, seen))
        return True

    def _row(self, run: Run) -> list[object]:
        counts = run.tally
        errors = [counts.text_error, counts.shape_error, counts.error, counts.balanced_error]
        if self.live:
            errors += [run.live_tally().error, run.live_tally(FIRST_STROKES).error]
        interval = " to ".join(percent(end, 2) for end in intervals(run).get("total", ())) or "-"
        shares = (percent(error, 2) for error in errors)
        return [run.set_name, run.divider, run.grouping, f"{counts.strokes:,}", *shares, interval]


def _warning(divider: str, set_name: str, seen: list[Overlap]) -> str:
    counts = {"pages": sum(each.pages for each in seen), "writers": sum(each.writers for each in seen)}
    shared = " and ".join(f"{count:,} of the {what}" for what, count in counts.items() if count)
    at_least = "at least " if any(each.sampled for each in seen) else ""
    return (
        f"Warning: {divider} was trained on {at_least}{shared} of {set_name}, "
        "so its error there is likely to be lower than on new ink."
    )
