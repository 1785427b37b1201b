import pytest
from playwright.sync_api import Page

from tests.browser.server import StaticServer
from tests.browser.sketching.sketcher import Sketcher


@pytest.fixture
def closed(page: Page, server: StaticServer, problems: list[str]) -> Sketcher:
    """A tab that has not opened the site yet."""
    return Sketcher(page, server.url)


@pytest.fixture
def sketcher(closed: Sketcher) -> Sketcher:
    """The page with Python ready."""
    return closed.visit().wait_until_ready()


@pytest.fixture
def early(closed: Sketcher) -> Sketcher:
    """The page with a Python that never arrives. Most of it must work so, and it loads much faster."""
    closed.page.context.add_init_script("Worker = class extends EventTarget { postMessage() {} }")
    return closed.visit()
