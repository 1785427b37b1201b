"""The licence notices of everything that the site distributes."""

import json
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from tools import ROOT
from tools.runtime import wheels

TEXTS = Path(__file__).with_name("licences")
MODELS = (
    "The models were trained on public research data, some of it for non-commercial research only.\n"
    "The model card, model/README.md in Strokewise's source, gives their credits and terms."
)


def notices(packages: Iterable[str]) -> str:
    """`packages` are the folders of the bundled npm packages."""
    sections = {
        "Strokewise": _read(ROOT / "LICENSE"),
        "Strokewise's models": MODELS,
        _title(ROOT / "node_modules/pyodide"): _read(TEXTS / "pyodide.txt"),
        "Python": _read(TEXTS / "python.txt"),
    }
    for folder in (ROOT / package for package in sorted(set(packages))):
        sections[_title(folder)] = _read(
            next(p for p in folder.iterdir() if p.name.lower().startswith("licen"))
        )
    with ZipFile(next(wheels().glob("numpy*"))) as wheel:
        for name in sorted(wheel.namelist()):
            if ".dist-info/licenses/" in name and not name.endswith("/"):
                sections[name.replace(".dist-info/licenses/", ": ")] = wheel.read(name).decode()
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in sections.items())


def _title(package: Path) -> str:
    fields = json.loads(_read(package / "package.json"))
    return f"{fields['name']} {fields['version']}"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
