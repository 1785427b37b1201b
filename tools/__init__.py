"""What `build.py` does: set up, build, serve, test and bench."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
