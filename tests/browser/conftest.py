"""Fixtures for tests of the built site, in Chromium."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import BrowserContext, Page, expect

from tests.browser.pad import TIMEOUT_MS, Pad
from tests.browser.server import LAN_HOST, StaticServer
from tools.site import build_site

expect.set_options(timeout=TIMEOUT_MS / 3)


@pytest.fixture(scope="session")
def site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("built") / "site"
    build_site(folder)
    return folder


@pytest.fixture
def server(site: Path) -> Iterator[StaticServer]:
    """Each test has its own port, and so its own storage."""
    with StaticServer(site) as running:
        yield running


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args: dict[str, Any]) -> dict[str, Any]:
    """Only the offline tests want the service worker, which downloads the whole site."""
    viewport = {"width": 1280, "height": 900}
    return {**browser_context_args, "viewport": viewport, "has_touch": True, "service_workers": "block"}


@pytest.fixture
def problems(context: BrowserContext) -> Iterator[list[str]]:
    """Fails the test if a page throws, breaks its security policy or asks another host, unless cleared."""
    found: list[str] = []
    own = ("http://127.0.0.1:", "http://localhost:", f"http://{LAN_HOST}:", "blob:", "data:", "file:")
    context.set_default_timeout(TIMEOUT_MS)
    context.on("weberror", lambda thrown: found.append(thrown.error.stack or thrown.error.message))
    context.on("console", lambda line: "Content Security Policy" in line.text and found.append(line.text))
    context.on(
        "request", lambda request: request.url.startswith(own) or found.append(f"asked for {request.url}")
    )
    yield found
    assert not found


@pytest.fixture
def blank(page: Page, server: StaticServer, problems: list[str]) -> Pad:
    """A tab that has not opened the site yet."""
    return Pad(page, server.url)


@pytest.fixture
def pad(blank: Pad) -> Pad:
    """The page, open and with Python ready."""
    return blank.open()
