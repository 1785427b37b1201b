"""The service worker: offline after one visit, and updates that never mix versions."""

import shutil
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.server import StaticServer
from tools.site import write_service_worker

pytestmark = pytest.mark.browser_context_args(service_workers="allow")

LINE = [(300, 400), (500, 402), (700, 400)]
UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((resolve) => { worker.onstatechange = resolve; });
  return worker?.state ?? "redundant";
}"""


@pytest.fixture
def server(site, tmp_path):
    """A copy of the site that the test may publish changes to."""
    with StaticServer(shutil.copytree(site, tmp_path / "site")) as running:
        yield running


@pytest.fixture
def visited(pad):
    pad.draw(LINE)
    pad.page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
    return pad


def publish(server, title):
    """A new version, whose script has a new name, as after a change to the source."""
    page = server.folder / "index.html"
    html = page.read_text()
    script = next(path for path in server.folder.glob("static/main-*.js") if path.name in html)
    renamed = script.rename(script.with_stem(f"main-{title}"))
    page.write_text(html.replace(script.name, renamed.name).replace("<body", f'<body data-version="{title}"'))
    write_service_worker(server.folder)
    return script.relative_to(server.folder).as_posix(), renamed


def reload_offline(pad, server):
    server.dropping = True
    pad.cdp.send("Network.clearBrowserCache")
    pad.page.reload()
    pad.wait_until_ready()
    return pad.page.get_attribute("body", "data-version")


def test_after_one_visit_everything_works_with_no_network(visited, server):
    reload_offline(visited, server)
    visited.draw([(x, y + 100) for x, y in LINE])
    visited.wait_for_colours(2)
    said = {"domain": "graph", "symbols": [], "labels": []}
    export = "async (args) => (await strokewise.engine.call('tidy.export', args)).data.length"
    assert visited.page.evaluate(export, {"said": said, "extension": ".pptx", "guess": False}) > 1000

    visited.open("collect.html?from=link", ready=False)
    expect(visited.page.get_by_role("button").first).to_be_visible()


def test_an_update_keeps_the_open_tabs_version_and_downloads_only_what_changed(visited, server):
    old_script, _ = publish(server, "two")
    server.requests.clear()
    assert visited.page.evaluate(UPDATE) == "installed"
    assert not [name for name in server.requests if name.startswith("python/")]
    assert visited.page.evaluate("(name) => fetch(name).then((response) => response.ok)", old_script)
    assert reload_offline(visited, server) == "two"

    server.dropping = False
    # Watched from outside the site, since a tab inside it could hold on to the old version.
    visited.page.goto(urljoin(server.url, "/elsewhere"))
    visited.page.wait_for_function(
        "caches.keys().then((names) => { window.count = names.length }), window.count === 1"
    )


def test_an_update_that_arrives_damaged_leaves_the_old_version_whole(visited, server):
    _, new_script = publish(server, "two")
    new_script.write_text("cut sh")
    assert visited.page.evaluate(UPDATE) == "redundant"
    assert reload_offline(visited, server) is None
    visited.wait_for_colours(1)
