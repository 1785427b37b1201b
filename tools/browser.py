"""Finds a Chromium for tests and benchmarks, or gets one."""

import os
import shutil
import subprocess
import sys
from functools import cache

from tools.shell import run

NAMES = ("chromium", "chromium-browser", "google-chrome")


@cache
def chromium_path() -> str | None:
    """$STROKEWISE_CHROMIUM, or one on the PATH, or None for Playwright's own, which this installs."""
    if found := os.environ.get("STROKEWISE_CHROMIUM") or _on_path():
        return found
    # Debian's needs root but brings its own system libraries, which Playwright's does not.
    if shutil.which("apt-get") and os.geteuid() == 0 and _is_debian():
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium", "fonts-dejavu-core")
        return _on_path()
    if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]):
        raise SystemExit(
            "No Chromium was found or could be downloaded. Install one, or set STROKEWISE_CHROMIUM."
        )
    return None


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def _is_debian() -> bool:
    from platform import freedesktop_os_release

    return freedesktop_os_release()["ID"] == "debian"
