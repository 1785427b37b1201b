"""What every benchmark needs: the built site, a browser, clocks, and a way to state a result."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from strokewise.formats import page_to_json, write_pages
from strokewise.ink import Page
from tests.browser.pad import Pad
from tests.browser.server import StaticServer
from tools.browser import chromium_path
from tools.site import build_site

TIMEOUT_MS = 300_000
NOTHING_SAID = {"domain": "flowchart", "symbols": [], "labels": []}

_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(done.stderr if done.returncode else 0)
"""
_SHOW = """(json) => new Promise((resolve, reject) => {
  const page = JSON.parse(json);
  const start = performance.now();
  strokewise.open(page);
  strokewise.engine.addEventListener("refused", ({ detail }) => reject(new Error(detail)));
  strokewise.engine.addEventListener("classes", ({ detail }) => {
    if (detail.length === page.strokes.length) resolve(performance.now() - start);
  });
})"""
_CALL = """async ([name, json]) => {
  const args = JSON.parse(json);
  const start = performance.now();
  await strokewise.engine.call(name, args);
  return performance.now() - start;
}"""


@dataclass
class Figure:
    """One measurement, beside its baseline from the same run if it has one."""

    name: str
    value: float
    unit: str
    baseline: "Figure | None" = None
    most: float | None = None
    """The target for the value."""
    most_ratio: float | None = None
    """The target for the value over the baseline's."""


class Rig(ExitStack):
    @cached_property
    def folder(self) -> Path:
        return Path(self.enter_context(TemporaryDirectory()))

    @cached_property
    def server(self) -> StaticServer:
        build_site(self.folder / "site")
        return self.enter_context(StaticServer(self.folder / "site"))

    @cached_property
    def browser(self) -> Browser:
        playwright = self.enter_context(sync_playwright())
        return self.enter_context(playwright.chromium.launch(executable_path=chromium_path()))

    @contextmanager
    def tab(self) -> Iterator[Pad]:
        """A first visit: nothing is cached or stored."""
        url = self.server.url
        with self.browser.new_context(
            viewport={"width": 1280, "height": 900}, service_workers="block"
        ) as context:
            context.set_default_timeout(TIMEOUT_MS)
            yield Pad(context.new_page(), url)

    @contextmanager
    def settled_tab(self) -> Iterator[Pad]:
        """The page, once all of Python has come."""
        with self.tab() as pad:
            call(pad.open(), "tidy.text_groups", said=NOTHING_SAID)
            yield pad

    def file(self, name: str, pages: Iterable[Page]) -> Path:
        write_pages(pages, self.folder / name)
        return self.folder / name


def milliseconds(work: Callable[[], object], runs: int = 5) -> float:
    """The median wall time."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def python(*arguments: object) -> tuple[float, float]:
    """Run Python, and give its wall time in seconds and the peak memory of its largest process in MB."""
    # A child's peak starts from its parent's size, so a small process in between does the measuring.
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    seconds, peak = map(float, subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def strokewise(*arguments: object) -> tuple[float, float]:
    return python("-m", "strokewise", *arguments)


def numpy_start() -> Figure:
    """The least that any command can take."""
    return Figure("Python imports NumPy", median(python("-c", "import numpy")[0] for _ in range(3)), "s")


def show(pad: Pad, page: Page) -> float:
    """Open ink as a new sketch, and give the milliseconds until it is all coloured."""
    return pad.page.evaluate(_SHOW, json.dumps(page_to_json(page)))


def call(pad: Pad, name: str, **args: object) -> float:
    """The milliseconds that the page waits for a function of `strokewise.browser`."""
    return pad.page.evaluate(_CALL, [name, json.dumps(args)])
