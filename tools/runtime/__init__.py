"""Builds the browser's Python: a base that rarely changes, and Strokewise's own code on top."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from tools import ROOT
from tools.shell import cached, run

HERE = Path(__file__).parent
WHEELS = ROOT / "requirements/pyodide.txt"
PLATFORM = ["--only-binary=:all:", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
NOT_IN_BROWSER = {"cli", "__main__.py", "site", "py.typed"}


def write_python(folder: Path) -> dict[str, Any]:
    """Fill the site's python/ folder, and return the description of it that the worker needs."""
    base = base_image()
    sources = _sources()
    recipe = _read(HERE / "application.mjs", HERE / "first_colour.py")
    inputs = [base.name.encode(), *recipe, *map(str.encode, sources), *sources.values()]
    application = cached("application", inputs, lambda made: _make_application(base, sources, made))
    for layer in (base, application):
        shutil.copytree(layer / "parts", folder, dirs_exist_ok=True)
    image: dict[str, Any] = json.loads((application / "image.json").read_bytes())
    return image


def wheels() -> Path:
    def download(made: Path) -> None:
        run(sys.executable, "-m", "pip", "download", "-q", "--no-deps", *PLATFORM, "-r", WHEELS, "-d", made)

    return cached("wheels", _read(WHEELS), download)


def base_image() -> Path:
    steps = ("install.mjs", "precompile.py", "snapshot.mjs", "settle.py", "node-python.mjs")
    shared = [ROOT / "static/engine" / name for name in ("boot.js", "memory.js", "pack.js", "table.js")]
    pins = [WHEELS, ROOT / "node_modules/pyodide/package.json"]
    return cached("base", _read(*pins, *shared, *(HERE / name for name in steps)), _make_base)


def _make_base(made: Path) -> None:
    print("Making the Python image, once for each Pyodide and NumPy", file=sys.stderr)
    for name in ("library", "parts"):
        (made / name).mkdir()
    micropip, numpy = sorted(wheels().iterdir())
    run("node", HERE / "install.mjs", made / "library", micropip, numpy)
    run("node", HERE / "snapshot.mjs", made / "library", made / "parts")


def _make_application(base: Path, sources: dict[str, bytes], made: Path) -> None:
    for name, content in sources.items():
        (made / "sources" / name).parent.mkdir(parents=True, exist_ok=True)
        (made / "sources" / name).write_bytes(content)
    (made / "parts").mkdir()
    run("node", HERE / "application.mjs", base, made / "sources", made / "parts")
    shutil.rmtree(made / "sources")


def _sources() -> dict[str, bytes]:
    package = ROOT / "py/strokewise"
    files = {f"strokewise/model/{path.name}": path for path in (ROOT / "model").glob("*.json")}
    for path in package.rglob("*"):
        parts = path.relative_to(package).parts
        if path.is_file() and parts[0] not in NOT_IN_BROWSER and "__pycache__" not in parts:
            files["/".join(("strokewise", *parts))] = path
    return {name: files[name].read_bytes() for name in sorted(files)}


def _read(*paths: Path) -> list[bytes]:
    return [path.read_bytes() for path in paths]
