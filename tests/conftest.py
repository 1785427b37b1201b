"""Fixtures for every test."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import pytest

from tests.browser.server import LAN_HOST
from tools import ROOT
from tools.browser import chromium_path

# Tests run side by side, and a thread pool in each would only make them fight for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def _lacking(reason: str) -> NoReturn:
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder that holds the corpus and the sample files, which may not be redistributed."""
    folder = ROOT.parent / "shared"
    if not (folder / "corpus").is_dir():
        _lacking("needs the corpus in ../shared")
    return folder


@pytest.fixture(scope="session")
def program() -> Callable[..., str]:
    """Finds an outside program by any of its names."""

    def find(*names: str) -> str:
        return next(filter(None, map(shutil.which, names)), None) or _lacking(f"needs {names[0]} on the PATH")

    return find


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any]) -> dict[str, Any]:
    lan = f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"
    return {**browser_type_launch_args, "executable_path": chromium_path(), "args": [lan]}
