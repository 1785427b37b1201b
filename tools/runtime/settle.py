"""Runs in Pyodide just before the snapshot: whatever is imported here costs a visitor no time."""

import gc
import sys

import numpy.typing  # noqa: F401

if "random" in sys.modules:
    raise RuntimeError("random is seeded on import, so every visitor would draw the same numbers")
# The browser's file system starts nearly empty, so what the finders remember of this one is wrong.
sys.path_importer_cache.clear()
gc.collect()
# These objects live for ever, so no later collection need pause the pen to walk them.
gc.freeze()
