"""From divided ink to a tidy flowchart, without reading its labels. Each run gets fresh ink."""

from collections.abc import Callable, Iterator
from statistics import median

from strokewise.diagram import tidy
from strokewise.divide import divide
from strokewise.ink import Page
from tests.benchmarks.ink import flowcharts
from tests.benchmarks.rig import NOTHING_SAID, Figure, Rig, call, milliseconds, numpy_start, show, strokewise

SMALL, LARGE = 150, 1500
ABOUT_LINEAR = 15


def recognise(rig: Rig) -> Iterator[Figure]:
    with rig.settled_tab() as pad:

        def in_page(page: Page) -> float:
            show(pad, page)
            return call(pad, "tidy.text_groups", said=NOTHING_SAID)

        first = in_page(flowcharts(SMALL, skip=20))
        (page_small, page_large), (api_small, api_large) = _times(in_page), _times(_in_cpython)
    on_small = f"{SMALL} strokes"
    yield Figure(f"page: {on_small}", page_small, "ms", Figure("API", api_small, "ms"), most=300)
    yield Figure(f"page: {on_small}, the first time", first, "ms", Figure("later", page_small, "ms"))
    for door, small, large in (("page", page_small, page_large), ("API", api_small, api_large)):
        yield Figure(
            f"{door}: {LARGE:,} strokes", large, "ms", Figure(on_small, small, "ms"), most_ratio=ABOUT_LINEAR
        )
    ink = rig.file("flowchart.json", [flowcharts(SMALL)])
    seconds, _ = strokewise("recognise", ink, "-o", rig.folder / "recognised.json", "--domain", "flowchart")
    yield Figure(f"command: {on_small}, divided and read too", seconds, "s", numpy_start())


def _times(time: Callable[[Page], float]) -> tuple[float, float]:
    small = median(time(flowcharts(SMALL, skip)) for skip in range(5))
    return small, median(time(flowcharts(LARGE, skip)) for skip in range(5, 8))


def _in_cpython(page: Page) -> float:
    divided = divide(page)
    return milliseconds(lambda: tidy(divided, "flowchart", read=False), runs=1)
