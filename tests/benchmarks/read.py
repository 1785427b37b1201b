"""Reading handwriting. In the page it is timed as Tidy does it, recognition included."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from statistics import median

from strokewise.ink import Page
from strokewise.read import load_reader
from tests.benchmarks.ink import dev_set, flowcharts, tiled
from tests.benchmarks.rig import NOTHING_SAID, Figure, Rig, call, milliseconds, numpy_start, show, strokewise

LETTERS = 10
LABELS = 9
ERASE_A_LETTER = """() => {
  const { sketch } = strokewise;
  sketch.remove([sketch.strokes.findLast(({ id }) => sketch.pText(id) > 0.5).id]);
}"""


def read(rig: Rig) -> Iterator[Figure]:
    first, *labels = islice(_labels(), LABELS + 1)
    reader = load_reader()
    in_cpython = median(milliseconds(partial(reader.read, label.strokes), runs=1) for label in labels)
    with rig.settled_tab() as pad:

        def in_page(label: Page) -> float:
            show(pad, label)
            as_text = [[stroke.id, "text"] for stroke in label.strokes]
            return call(pad, "tidy.draw", said=NOTHING_SAID | {"labels": as_text})

        with_loading, later = in_page(first), median(map(in_page, labels))
        yield Figure("page: a ten-letter label", later, "ms", Figure("API", in_cpython, "ms"), most=150)
        yield Figure(
            "page: the first label, model loading included", with_loading, "ms", Figure("later", later, "ms")
        )

        show(pad, flowcharts(150))
        everything = call(pad, "tidy.draw", said=NOTHING_SAID)
        pad.page.evaluate(ERASE_A_LETTER)
        changed = call(pad, "tidy.draw", said=NOTHING_SAID)
    yield Figure(
        "page: Tidy after one label changes", changed, "ms", Figure("all labels new", everything, "ms")
    )
    seconds, _ = strokewise("read", rig.file("label.json", [first]))
    yield Figure("command: a ten-letter label", seconds, "s", numpy_start())


def _labels() -> Iterator[Page]:
    for page in dev_set("notes") + dev_set("flowcharts"):
        for symbol in page.symbols:
            if len(symbol.get("text") or "") == LETTERS:
                strokes = [stroke for stroke in page.strokes if stroke.id in symbol["strokes"]]
                yield tiled([replace(page, strokes=strokes)], len(strokes))
