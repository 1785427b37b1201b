"""Installs the pinned Python and Node packages, into .venv/ and node_modules/, when they are out of date."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path

from tools import ROOT
from tools.shell import digest, run

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_NODE = 20


def enter_environment(development: bool) -> None:
    """Go on inside .venv/, by running this program again there if need be."""
    if Path(sys.prefix).resolve() != VENV.resolve():
        if not PYTHON.exists():
            run(sys.executable, "-m", "venv", "--clear", VENV)
        if os.name == "nt":
            sys.exit(subprocess.call([PYTHON, *sys.argv]))
        os.execv(PYTHON, [str(PYTHON), *sys.argv])
    install_node_packages(development)
    install_python_packages(development)


def install_node_packages(development: bool) -> None:
    version = run("node", "--version", capture=True).strip()
    if int(version[1:].split(".")[0]) < LEAST_NODE:
        raise SystemExit(f"Strokewise needs Node {LEAST_NODE} or later, and this is {version}.")

    def install(everything: bool) -> None:
        group = "--include=dev" if everything else "--omit=dev"
        run(
            "npm",
            "install",
            group,
            "--no-save",
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
            "--loglevel=error",
        )

    _install_once(ROOT / "node_modules", [ROOT / "package-lock.json"], development, install)


def install_python_packages(development: bool) -> None:
    locks = [ROOT / "requirements/run.txt", ROOT / "requirements/development.txt"]

    def install(everything: bool) -> None:
        run(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", locks[everything])

    _install_once(VENV, locks, development, install)
    # With this, `.venv/bin/python -m strokewise` runs the checkout.
    source = ROOT / "py"
    Path(sysconfig.get_path("purelib"), "strokewise-dev.pth").write_text(f"{source}\n", encoding="utf-8")
    sys.path.append(str(source))


def _install_once(
    folder: Path, locks: list[Path], development: bool, install: Callable[[bool], None]
) -> None:
    """Once a folder has had the development packages it keeps them, so a build never removes them."""
    stamp, mark = folder / ".installed", folder / ".development"
    everything = development or mark.exists()
    wanted = f"{digest(lock.read_bytes() for lock in locks)} {everything}"
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing into {folder.name}/", file=sys.stderr)
        install(everything)
        stamp.write_text(wanted)
        if everything:
            mark.touch()
