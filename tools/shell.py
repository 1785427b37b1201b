"""Running programs, and keeping what they make."""

import hashlib
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from tools import CACHE, ROOT

KEEP_SECONDS = 3600
"""An unused result outlives a newer one by this long, since another build may still be reading it."""


def run(program: str | Path, *arguments: str | Path, capture: bool = False, feed: str | None = None) -> str:
    """Run a program in the repository, and stop the build if it fails."""
    found = shutil.which(program)
    if found is None:
        raise SystemExit(f"{program} was not found. Building Strokewise needs Python 3.11+ and Node 20+.")
    output = subprocess.PIPE if capture else None
    done = subprocess.run(
        [found, *map(str, arguments)], cwd=ROOT, input=feed, stdout=output, encoding="utf-8"
    )
    if done.returncode:
        raise SystemExit(f"Failed: {Path(program).name} {' '.join(map(str, arguments))}")
    return done.stdout or ""


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()[:16]


def cached(name: str, inputs: Iterable[bytes], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills for these inputs. It appears whole, so builds may run side by side."""
    shelf = CACHE / name
    folder = shelf / digest(inputs)
    if not folder.is_dir():
        shelf.mkdir(parents=True, exist_ok=True)
        for old in shelf.iterdir():
            if time.time() - old.stat().st_mtime > KEEP_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=shelf) as scratch:
            made = Path(scratch, "made")
            made.mkdir()
            make(made)
            try:
                made.rename(folder)
            except OSError:
                if not folder.is_dir():
                    raise
    folder.touch()
    return folder
