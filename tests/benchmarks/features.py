"""The thesis's 44 features, as CSV."""

from collections.abc import Iterator

from strokewise.features.thesis import NUMERIC, measure
from tests.benchmarks.ink import dev_set, notes
from tests.benchmarks.rig import Figure, Rig, call, milliseconds, show, strokewise


def features(rig: Rig) -> Iterator[Figure]:
    ink = rig.file("notes.jsonl", dev_set("notes"))
    seconds, _ = strokewise("features", ink, "-o", rig.folder / "features.csv")
    copying = Figure(
        "convert, to read and write it", strokewise("convert", ink, "-o", rig.folder / "copy.jsonl")[0], "s"
    )
    strokes = sum(len(page.strokes) for page in dev_set("notes"))
    yield Figure(f"command: notes.dev, {strokes:,} strokes", seconds, "s", copying, most=60)

    small, large = (_microseconds_a_stroke(count) for count in (500, 5000))
    yield Figure("API: time a stroke at 5,000", large, "µs", Figure("at 500", small, "µs"), most_ratio=1.5)

    with rig.settled_tab() as pad:
        times = []
        for count in (50, 100, 2000):
            show(pad, notes(count))
            times.append(call(pad, "research.inspect", stroke=count // 2))
    yield Figure("page: inspect one of 2,000 strokes", times[2], "ms", Figure("one of 100", times[1], "ms"))


def _microseconds_a_stroke(count: int) -> float:
    page = notes(count)
    return 1000 * milliseconds(lambda: measure(page, list(NUMERIC)), runs=1) / count
