"""Dividing whole pages and files. Growth is linear where the cost of a stroke stays the same."""

import tracemalloc
from collections.abc import Callable, Iterator

from strokewise.divide import divide
from strokewise.formats import read_pages, write_pages
from strokewise.ink import Page
from tests.benchmarks.ink import dev_set, notes, scribble
from tests.benchmarks.rig import Figure, Rig, milliseconds, numpy_start, show, strokewise

SMALL, LARGE = 2000, 20_000
LINEAR = 1.5
FILE_PAGES = 50


def pages(rig: Rig) -> Iterator[Figure]:
    divide(notes(10))
    for make in (notes, scribble):
        inks = make(SMALL), make(LARGE)
        yield _growth(f"API: {make.__name__}, time", "µs", inks, _microseconds)
        yield _growth(f"API: {make.__name__}, peak memory", "kB", inks, _peak_kilobytes)
        with rig.settled_tab() as pad:
            show(pad, notes(200))
            yield _growth(
                f"page: {make.__name__}, open to coloured", "µs", inks, lambda ink: 1000 * show(pad, ink)
            )

    output = rig.folder / "divided.jsonl"
    seconds, _ = strokewise("divide", rig.file("small.json", [notes(100)]), "-o", output)
    yield Figure("command: a page of 100 strokes", seconds, "s", numpy_start())
    short, long = (
        rig.file("short.jsonl", dev_set("notes")[:FILE_PAGES]),
        rig.file("long.jsonl", dev_set("notes")),
    )
    seconds, short_peak = strokewise("divide", short, "-o", output)
    alone = milliseconds(lambda: write_pages(map(divide, read_pages(short)), output), runs=1) / 1000
    yield Figure(
        f"command: {FILE_PAGES} pages of notes", seconds, "s", Figure("API, one process", alone, "s")
    )
    _, long_peak = strokewise("divide", long, "-o", output)
    name = f"command: peak memory for {len(dev_set('notes'))} pages"
    yield Figure(name, long_peak, "MB", Figure(f"for {FILE_PAGES}", short_peak, "MB"), most_ratio=LINEAR)


def _growth(name: str, unit: str, inks: tuple[Page, Page], cost: Callable[[Page], float]) -> Figure:
    small, large = (cost(ink) / len(ink.strokes) for ink in inks)
    return Figure(
        f"{name} a stroke at {LARGE:,}", large, unit, Figure(f"at {SMALL:,}", small, unit), most_ratio=LINEAR
    )


def _microseconds(ink: Page) -> float:
    return 1000 * milliseconds(lambda: divide(ink), runs=1)


def _peak_kilobytes(ink: Page) -> float:
    tracemalloc.start()
    divide(ink)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000
