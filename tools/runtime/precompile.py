"""Compiles Python to bytecode. Runs inside Pyodide, since bytecode belongs to one version of Python."""

import marshal
import re
import site
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Only what no reader, model or export could ask for. The rest ships, and is fetched after the first colour.
LEFT_OUT = re.compile(
    r"(asyncio|concurrent|_pyrepl|__phello__|multiprocessing|sqlite3|unittest|wsgiref|xmlrpc|http|email|zoneinfo)/"
    r"|(doctest|pdb|bdb|pydoc|ftplib|imaplib|poplib|smtplib|mailbox|optparse|pickletools|_pydatetime|_pyio)\.py"
    r"|numpy/(f2py|testing|_pyinstaller|conftest)"
    r"|.*(/tests/|_tests\.|/_examples/|\.dist-info/|/__pycache__/)"
)
# Python stays synchronous and installs nothing in the browser. Pyodide's start-up imports its event loop
# and package loader all the same, and with all that they import they would be a quarter of the snapshot.
STAND_INS = {
    "asyncio.py": b"""
Future = get_event_loop = get_running_loop = None
class InvalidStateError(Exception): ...
""",
    "pyodide/webloop.py": b"""
from pyodide_js._api import scheduleCallback
def _initialize_event_loop(): ...
""",
    "pyodide/_package_loader.py": b"""
from pathlib import Path
from pyodide_js import loadedPackages
SITE_PACKAGES = DSO_DIR = Path("/lib")
""",
}
HEADER = MAGIC_NUMBER + bytes(12)
"""No source ships, so there is no source date or size to record."""


def bytecode(source: bytes | str, name: str) -> bytes:
    return HEADER + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))


def library(output: str) -> None:
    """Write the standard library and the installed wheels as one tree of bytecode and linked libraries."""
    from zipfile import ZipFile

    with ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))) as standard:
        files = {name: standard.read(name) for name in standard.namelist()}
    installed = Path(site.getsitepackages()[0])
    files |= {str(p.relative_to(installed)): p.read_bytes() for p in installed.rglob("*") if p.is_file()}
    for name, content in (files | STAND_INS).items():
        if name.endswith((".py", ".so")) and not LEFT_OUT.match(name):
            is_source = name.endswith(".py")
            target = Path(output, f"{name}c" if is_source else name)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(bytecode(content, name) if is_source else content)
