"""A plain static file server, with the site under a sub-path, as on GitHub Pages."""

import re
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from typing import Any, Self

SUB_PATH = "/some/where/"
LAN_HOST = "laptop.test"
"""The tests' Chromium finds this name on loopback, but does not trust it as it does localhost."""


class StaticServer(ThreadingHTTPServer):
    """Unlike Playwright's routes, this sees the requests of workers too."""

    request_queue_size = 128

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.requests: list[str] = []
        self.failing: str | None = None
        """Paths in which this pattern is found get a 503."""
        self.dropping = False
        """Whether every connection is closed unanswered, as with no network."""
        self._held: str | None = None
        self._released = Event()

    def hold(self, pattern: str) -> None:
        """Make paths in which the pattern is found wait for `release`."""
        self._released.clear()
        self._held = pattern

    def release(self) -> None:
        self._released.set()

    def admit(self, path: str) -> bool:
        self.requests.append(path)
        if self._held and re.search(self._held, path):
            self._released.wait()
        return not (self.failing and re.search(self.failing, path))

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: StaticServer

    def do_GET(self) -> None:
        if self.server.dropping:
            return None
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.directory = str(self.server.folder)
        self.path = self.path[len(SUB_PATH) - 1 :]
        with suppress(ConnectionError):
            return super().do_GET() if self.server.admit(self.path[1:]) else self.send_error(503)

    def log_message(self, format: str, *args: Any) -> None:
        pass
