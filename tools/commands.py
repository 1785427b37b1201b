"""The commands of build.py, run inside its environment."""

import sys
from pathlib import Path

from tools import DIST
from tools.browser import chromium_path
from tools.shell import run
from tools.site import build_site


def build(site: Path, public_url: str | None) -> None:
    build_site(site, public_url)
    print(f"Built {site}")


def serve(public_url: str | None, arguments: list[str]) -> None:
    from strokewise.cli import main

    build_site(DIST, public_url)
    sys.exit(main(["serve", *arguments]))


def test(arguments: list[str]) -> None:
    """Every check, or with arguments only the tests that they choose."""
    chromium_path()
    if not arguments:
        _python("ruff", "check")
        _python("ruff", "format", "--check")
        run("npm", "run", "--silent", "lint")
        run("npm", "run", "--silent", "types")
        _python("mypy")
    _python("pytest", *(arguments or ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]))


def bench(arguments: list[str]) -> None:
    _python("tests.benchmarks", *arguments)


def _python(module: str, *arguments: str) -> None:
    print(f"\n{module}", *arguments, flush=True)
    run(sys.executable, "-m", module, *arguments)
