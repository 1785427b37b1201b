"""Ink flows one way: a package imports only from those before it."""

import ast
from pathlib import Path

import pytest

from tools import ROOT

PACKAGE = ROOT / "py/strokewise"
ORDER = "ink > formats features read > divide > diagram > export > study > cli browser"
RANK = {name: rank for rank, names in enumerate(ORDER.split(">")) for name in names.split()}


def packages_imported_by(path: Path) -> set[str]:
    """Imports inside functions count too."""
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}: a relative import would slip past this test"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("strokewise.")}


def test_every_package_has_a_place_in_the_order():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(RANK)


@pytest.mark.parametrize("package", RANK)
def test_a_package_imports_only_from_earlier_ones(package):
    wrong = [
        f"{path.relative_to(PACKAGE)} imports {other}"
        for path in (PACKAGE / package).rglob("*.py")
        for other in packages_imported_by(path) - {package}
        if RANK[other] >= RANK[package]
    ]
    assert not wrong
