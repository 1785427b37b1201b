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
from tools.notices import notices
from tools.runtime import write_python
from tools.shell import digest, run

POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval' '{early}'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; connect-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'none'"
)
"""Names no other host, so the browser itself keeps the page from contacting one, and runs no script that
a file or link could smuggle in. Compiling WebAssembly counts as eval; the narrower 'wasm-unsafe-eval' would
do for us, but breaks the waits of browser test drivers."""
SOURCE = re.compile(r'(?<=")static/[^"]+\.(?:js|css)(?=")')


def build_site(site: Path, public_url: str | None = None) -> None:
    """Replace the folder with a fresh build."""
    if public_url and not re.match(r"https?://[^/#?]+[^#?]*$", public_url):
        raise SystemExit(f"{public_url}: the public address must be like https://example.org/strokewise/")
    _clear(site)
    image = write_python(site / "python")
    _copy_assets(site)
    pages = {path.name: path.read_text(encoding="utf-8") for path in ROOT.glob("*.html")}
    sources = sorted(set(SOURCE.findall("".join(pages.values()))))
    built = json.loads(
        run("node", ROOT / "tools/bundle.mjs", site, *sources, capture=True, feed=json.dumps(image))
    )
    for name, html in pages.items():
        (site / name).write_bytes(_finish_page(name, html, built, public_url).encode())
    (site / "licences.txt").write_bytes(notices(built["packages"]).encode())
    write_service_worker(site)


def write_service_worker(site: Path) -> None:
    target = site / "service-worker.js"
    files = sorted(path for path in site.rglob("*") if path.is_file() and path != target)
    hashes = {path.relative_to(site).as_posix(): _integrity(path.read_bytes()) for path in files}
    described = json.dumps({"version": digest([json.dumps(hashes).encode()]), "hashes": hashes}, indent=1)
    target.write_bytes(
        f"const SITE = {described};\n\n".encode() + (ROOT / "static/engine" / target.name).read_bytes()
    )


def _clear(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not any(site.glob("python/pyodide-*.wasm")):
        raise SystemExit(f"{site} holds other files than a built site; remove them, or build elsewhere")
    shutil.rmtree(site, ignore_errors=True)


def _copy_assets(site: Path) -> None:
    for asset in (ROOT / "static").rglob("*.*"):
        if asset.suffix not in (".js", ".css", ".ts") and not asset.name.startswith("."):
            target = site / asset.relative_to(ROOT)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(asset, target)


def _finish_page(name: str, html: str, built: dict[str, Any], public_url: str | None) -> str:
    policy = POLICY.format(early=_integrity(built["early"].encode()))
    head = [f'<meta http-equiv="Content-Security-Policy" content="{policy}">']
    if public_url:
        head.append(f'<meta name="public-url" content="{escape(public_url.rstrip("/"))}/">')
    if name == "index.html":
        head.append(f"<script>{built['early']}</script>")
    html = SOURCE.sub(lambda source: str(built["bundles"][source[0]]), html)
    html, found = re.subn(r"<meta charset=[^>]*>", lambda tag: "\n    ".join([tag[0], *head]), html, count=1)
    if not found:
        raise SystemExit(f"{name} needs a <meta charset>, after which the build adds its tags")
    return html


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"
