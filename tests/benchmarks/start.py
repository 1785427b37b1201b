"""From opening the address to Python being ready, against stock Pyodide importing NumPy."""

import gzip
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tests.benchmarks.rig import Figure, Rig
from tools import ROOT
from tools.runtime import wheels

RUNS = 5
STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("%s", import.meta.url).href] });
pyodide.runPython("import numpy");
postMessage("ready");
"""
STOCK_PAGE = """<!doctype html><body><script>
new Worker("worker.js", { type: "module" }).onmessage = () => { document.body.dataset.engine = "ready"; };
</script>"""
NOTE_WHEN_READY = """
window.readyAt = new Promise((resolve) => new MutationObserver(() => {
  if (document.body?.dataset.engine === "ready") resolve(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] }));
"""


def start(rig: Rig) -> Iterator[Figure]:
    _add_stock_page(rig)
    stock, ours = zip(*((_visit(rig, "stock/"), _visit(rig, "")) for _ in range(RUNS + 1)), strict=True)
    # The first run of each also pays for the browser's own start.
    stock_ms, ours_ms = (median(ms for ms, _ in visits[1:]) for visits in (stock, ours))
    baseline = "stock Pyodide imports NumPy"
    yield Figure("ready to divide", ours_ms, "ms", Figure(baseline, stock_ms, "ms"), most_ratio=0.5)
    stock_mb, ours_mb = (gzipped_megabytes(rig.server.folder, visits[-1][1]) for visits in (stock, ours))
    yield Figure("gzipped bytes to the first colour", ours_mb, "MB", Figure(baseline, stock_mb, "MB"), most=9)
    for name, most in (("divider", 1), ("reader", 2)):
        size = len(gzip.compress((ROOT / f"model/{name}.json").read_bytes()))
        yield Figure(f"{name} model, gzipped", size / 1e6, "MB", most=most)


def gzipped_megabytes(site: Path, requests: list[str]) -> float:
    paths = (site / (name + "index.html" * (name[-1:] in "/")) for name in requests)
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.is_file()) / 1e6


def _visit(rig: Rig, address: str) -> tuple[float, list[str]]:
    with rig.tab() as pad:
        rig.server.requests.clear()
        pad.page.add_init_script(NOTE_WHEN_READY)
        pad.page.goto(pad.url + address, wait_until="commit")
        ready_at = pad.page.evaluate("readyAt")
        if address:
            return ready_at, list(rig.server.requests)
        # The server fails from pen-up on, which shows that the colour needed nothing more.
        pad.draw([(400, 400), (450, 420), (500, 400)], lift=False)
        requests = list(rig.server.requests)
        rig.server.failing = "."
        pad.lift((500, 400))
        pad.wait_for_colours(1)
        rig.server.failing = None
        return ready_at, requests


def _add_stock_page(rig: Rig) -> None:
    stock = rig.server.folder / "stock"
    shutil.copytree(ROOT / "node_modules/pyodide", stock)
    wheel = next(wheels().glob("numpy*"))
    shutil.copy(wheel, stock)
    (stock / "worker.js").write_text(STOCK_WORKER % wheel.name)
    (stock / "index.html").write_text(STOCK_PAGE)
