"""Builds the static site."""

import json
import re
import shutil
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from tools import ROOT
from tools.runtime import write_python
from tools.shell import run

ROOT_FILES = ("*.html", "*.webmanifest", "*.svg", "*.png", "*.ico")
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' '{import_map}'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; connect-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'none'"
)
"""Names no other host, so the browser itself keeps the page from contacting one."""


def build_site(site: Path, public_url: str | None = None) -> None:
    """Replace the folder with a fresh build."""
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(ROOT / "static", site / "static", ignore=shutil.ignore_patterns("*.d.ts"))
    for pattern in ROOT_FILES:
        for path in ROOT.glob(pattern):
            shutil.copy(path, site)
    image = write_python(site / "python")
    scripts = json.loads(run("node", ROOT / "tools/scripts.mjs", site, json.dumps(image), capture=True))
    for page in site.glob("*.html"):
        page.write_bytes(_finish_page(page, scripts, public_url).encode())


def _finish_page(page: Path, scripts: dict[str, Any], public_url: str | None) -> str:
    html = page.read_text(encoding="utf-8")
    import_map = json.dumps({"imports": scripts["importMap"]})
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY.format(import_map=integrity(import_map.encode()))}">',
        f'<script type="importmap">{import_map}</script>',
    ]
    if public_url:
        head.append(f'<meta name="public-url" content="{escape(public_url.rstrip("/"))}/">')
    if page.name == "index.html":
        head.append('<script type="module" src="static/engine/early.js"></script>')
    # Naming every module at once saves a round trip for each level of imports.
    modules = re.findall(r'<script[^>]* src="(?:\./)?([^"]+)"', "".join(head) + html)
    for module in modules:
        modules += [name for name in scripts["staticImports"].get(module, []) if name not in modules]
    head += [f'<link rel="modulepreload" href="{module}">' for module in modules]
    finished, found = re.subn(
        r"<meta charset=[^>]*>", lambda tag: "\n    ".join([tag[0], *head]), html, count=1
    )
    if not found:
        raise SystemExit(f"{page.name} needs a <meta charset>, after which the build adds its tags")
    return finished


def integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"
