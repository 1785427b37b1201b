"""Write the first visit's examples: `python -m tools.examples`.

The ink is generated. It carries no labels, only the default divider's guesses, which colour it until
Python has started in the page and made its own.
"""

import json
import subprocess
from dataclasses import replace
from pathlib import Path

from numpy.random import default_rng

from strokewise.divide import divide
from strokewise.formats import page_to_json
from strokewise.ink import Json, Page
from strokewise.study.sketches import Hand, draw

SHARE = Path(__file__).parents[1] / "static" / "share"
# The names are in people's links, so none may go.
EXAMPLES = {
    "flowchart": ("Flowchart", "flowchart"),
    "mind-map": ("Mind map", "graph"),
    "form": ("Form", "form"),
    "check-list": ("Check list", "graph"),
}
SEED = 1
ENCODE = """
import { text } from "node:stream/consumers";
import { encodeSketch } from "./codec.js";
for (const page of JSON.parse(await text(process.stdin))) console.log(await encodeSketch({ page }));
"""


def example(name: str, title: str, domain: str) -> Json:
    drawn = draw(name, default_rng(SEED), hand=Hand())
    meta = {"title": f"{title} (generated example)", "domain": domain, "generated": True}
    return page_to_json(divide(Page([replace(stroke, label=None) for stroke in drawn.strokes], meta=meta)))


def main() -> None:
    pages = json.dumps([example(name, *details) for name, details in EXAMPLES.items()])
    command = ["node", "--input-type=module", "--eval", ENCODE]
    fragments = subprocess.check_output(command, input=pages, text=True, cwd=SHARE).split()
    entries = "".join(
        f'  [\n    "{name}",\n    "{fragment}",\n  ],\n'
        for name, fragment in zip(EXAMPLES, fragments, strict=True)
    )
    header = "// Written by `python -m tools.examples`.\n"
    (SHARE / "example-links.js").write_text(f"{header}export default new Map([\n{entries}]);\n", newline="\n")


if __name__ == "__main__":
    main()
