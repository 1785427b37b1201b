"""What every benchmark needs: the built site, a browser, clocks, and a way to state a result."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from tests.browser.pad import Pad
from tests.browser.server import StaticServer
from tools.browser import chromium_path
from tools.site import build_site

TIMEOUT_MS = 300_000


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


def milliseconds(work: Callable[[], object], runs: int = 5) -> float:
    """The median wall time."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def strokewise(*arguments: object) -> None:
    subprocess.run(
        [sys.executable, "-m", "strokewise", *map(str, arguments)], check=True, capture_output=True
    )
