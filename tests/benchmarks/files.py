"""Reading and writing ink, and exporting diagrams."""

import json
from collections.abc import Iterator
from functools import partial
from xml.etree import ElementTree

from strokewise.diagram import tidy
from strokewise.export import export_diagram
from strokewise.formats import dump_pages, parse_pages
from tests.benchmarks.ink import dev_set, flowcharts, notes
from tests.benchmarks.rig import (
    NOTHING_SAID,
    Figure,
    Rig,
    call,
    milliseconds,
    numpy_start,
    python,
    show,
    strokewise,
)

STROKES = 2000
EXPORTS = (".svg", ".excalidraw", ".drawio", ".mmd", ".dot", ".pptx")
COPY_JSON = """import json, sys
with open(sys.argv[1]) as ink, open(sys.argv[2], "w") as copy:
    copy.writelines(json.dumps(json.loads(line)) + "\\n" for line in ink)"""
OPEN = """async ([name, text]) => {
  const bytes = new TextEncoder().encode(text);
  const start = performance.now();
  await strokewise.engine.call("files.open_file", { name }, { bytes });
  return performance.now() - start;
}"""


def files(rig: Rig) -> Iterator[Figure]:
    yield from _converting(rig)
    yield from _exporting(rig)


def _converting(rig: Rig) -> Iterator[Figure]:
    page = notes(STROKES)
    for name, parse, write in (
        ("ink.json", json.loads, json.dumps),
        ("ink.inkml", ElementTree.fromstring, ElementTree.tostring),
    ):
        data, what = dump_pages([page], name), f"{STROKES:,} strokes of {name[3:]}"
        reading = milliseconds(lambda data=data, name=name: list(parse_pages(data, name)), 3)
        bare = Figure("the standard library, unchecked", milliseconds(partial(parse, data), 3), "ms")
        yield Figure(f"API: read {what}", reading, "ms", bare)
        bare = Figure(
            "the standard library, from its own tree", milliseconds(partial(write, parse(data)), 3), "ms"
        )
        yield Figure(f"API: write {what}", milliseconds(partial(dump_pages, [page], name), 3), "ms", bare)
        with rig.settled_tab() as pad:
            opening = pad.page.evaluate(OPEN, [name, data.decode()])
        yield Figure(f"page: read {what}", opening, "ms", Figure("API", reading, "ms"))

    seconds, _ = strokewise("convert", rig.file("small.json", [notes(100)]), "-o", rig.folder / "small.inkml")
    yield Figure("command: convert 100 strokes to InkML", seconds, "s", numpy_start())
    ink, copy = rig.file("notes.jsonl", dev_set("notes")), rig.folder / "copy.jsonl"
    bare = Figure("json.loads and dumps", python("-c", COPY_JSON, ink, copy)[0], "s")
    yield Figure("command: convert notes.dev", strokewise("convert", ink, "-o", copy)[0], "s", bare)


def _exporting(rig: Rig) -> Iterator[Figure]:
    small, large = (tidy(flowcharts(count), "flowchart") for count in (150, 1500))
    for extension in EXPORTS:
        times = [milliseconds(partial(export_diagram, diagram, extension)) for diagram in (small, large)]
        yield Figure(
            f"API: export 1,500 strokes as {extension}", times[1], "ms", Figure("150 strokes", times[0], "ms")
        )
    with rig.settled_tab() as pad:
        show(pad, flowcharts(150))
        call(pad, "tidy.draw", said=NOTHING_SAID)
        drawing = Figure("redrawing Tidy", call(pad, "tidy.draw", said=NOTHING_SAID), "ms")
        exporting = call(pad, "tidy.export", said=NOTHING_SAID, extension=".pptx", guess=False)
    yield Figure("page: export 150 strokes as .pptx", exporting, "ms", drawing)
    seconds, _ = strokewise(
        "export", rig.file("flowchart.json", [flowcharts(150)]), "-o", rig.folder / "flowchart.pptx"
    )
    yield Figure("command: export 150 strokes as .pptx", seconds, "s", numpy_start())
