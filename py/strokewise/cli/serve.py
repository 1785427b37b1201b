"""Serves the built page. It only hands out files: all the work happens in the browser."""

import argparse
import socket
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from strokewise.ink import InkError

DEFAULT_PORT = 8000
_PACKAGE = Path(__file__).parents[1]
# A wheel holds the site inside the package; a checkout holds it beside py/.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parents[1] / "dist"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, help="default %(default)s; 0 takes a free one"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the default serves this computer alone; 0.0.0.0 also serves an iPad on the same network",
    )


def run(args: argparse.Namespace) -> None:
    if not (SITE / "index.html").is_file():
        raise InkError(f"{SITE}: the page has not been built; run `python build.py`")
    try:
        server = _Server((args.host, args.port), partial(_Handler, directory=str(SITE)))
    except (OSError, OverflowError) as error:
        reason = getattr(error, "strerror", error)
        raise InkError(f"cannot serve on {args.host}:{args.port}: {reason}; see --host and --port") from error
    with server, suppress(KeyboardInterrupt):
        print(greeting(*server.socket.getsockname()[:2]), flush=True)
        server.serve_forever()


def greeting(host: str, port: int) -> str:
    address = ip_address(host)
    here = (
        f"Strokewise is at http://{'localhost' if address.is_unspecified else host}:{port}/ (Ctrl+C stops it)"
    )
    if address.is_loopback:
        return f"{here}\nTo open it from an iPad on this network, add --host 0.0.0.0"
    shared = _network_address() if address.is_unspecified else host
    return f"{here}\nOn an iPad on the same network, open http://{shared}:{port}/"


def _network_address() -> str:
    """The address of this computer on its default route. Connecting a UDP socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128
    """The page asks for its modules all at once, and a full queue costs the browser a second."""


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Windows takes types from its registry, which may call JavaScript plain text.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}  # noqa: RUF012

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet, so that the address stays on screen."""
