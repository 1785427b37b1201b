"""The browser's Python, as shipped: precompiled, pruned, and restored from its snapshot."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest
from numpy.random import default_rng

from strokewise.formats import page_to_json
from strokewise.study.sketches import draw
from tools import ROOT
from tools.runtime import write_python

ANSWERS = """
import json
from strokewise.diagram import recognise
from strokewise.divide import DIVIDERS, divide, load_divider
from strokewise.formats import page_from_json

page = page_from_json(json.loads(%r))
answers = {name: [stroke.p_text for stroke in divide(page, load_divider(name)).strokes] for name in DIVIDERS}
answers["live"] = [stroke.p_text for stroke in divide(page, live=True).strokes]
symbols = recognise(page, "flowchart").recognised
found = [[symbol["kind"], symbol["strokes"], symbol.get("text")] for symbol in symbols]
json.dumps([answers, found])
"""
LAZY_IMPORTS = """
import gzip, io, traceback, warnings, zipfile
from xml.etree import ElementTree
import numpy as np

for codec in "utf-8-sig utf-16 utf-16-be utf-32 latin-1 cp1252 iso8859-15 mac-roman".split():
    assert "é".encode(codec).decode(codec) == "é"
assert gzip.decompress(gzip.compress(b"ink")) == b"ink"
assert ElementTree.fromstring('<?xml version="1.0" encoding="cp1252"?><a>€</a>'.encode("cp1252")).text == "€"
with zipfile.ZipFile(io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("é", "ink")
    assert archive.read("é") == b"ink"
assert np.unique([2, 1, 2]).size == 2 and np.percentile([1, 3], 50) == 2 and np.linalg.det(np.eye(2)) == 1
assert np.random.default_rng(0).integers(1000) == 850 and np.fft.rfft([1, 1])[0] == 2
with warnings.catch_warnings(record=True) as warned:
    np.mean([])
assert "empty slice" in str(warned[0].message)
try:
    np.add("a", 1)
except TypeError as error:
    result = "".join(traceback.format_exception(error))
result
"""


@pytest.fixture(scope="module")
def in_pyodide(tmp_path_factory):
    site = tmp_path_factory.mktemp("image")
    (site / "package.json").write_text('{"type": "module"}')
    image = write_python(site / "python")

    def run(script):
        request = json.dumps({"site": str(site), "image": image, "script": script})
        command = ["node", Path(__file__).with_name("in_image.mjs")]
        done = subprocess.run(command, input=request, capture_output=True, encoding="utf-8", timeout=300)
        assert done.returncode == 0, done.stderr[-2000:]
        return done.stdout

    return run


def test_pyodide_gives_cpythons_answers(in_pyodide):
    script = ANSWERS % json.dumps(page_to_json(draw("flowchart", default_rng(3))))
    here = {}
    exec(script, here)
    answers, found = json.loads(in_pyodide(script))

    assert found == here["found"]
    assert any(text for _, _, text in found)
    for name, p_text in here["answers"].items():
        assert answers[name] == pytest.approx(p_text, abs=1e-3), name


def test_codecs_archives_xml_and_error_paths_survive_pruning(in_pyodide):
    # The image drops assertions from what it compiles, and these must stay.
    script = (
        f"scope = {{}}\nexec(compile({LAZY_IMPORTS!r}, 'test', 'exec', optimize=0), scope)\nscope['result']"
    )
    assert "ufunc 'add' did not contain a loop" in in_pyodide(script)


def test_every_module_that_the_page_can_reach_imports_with_all_it_would_import_later(in_pyodide):
    source = ROOT / "py"
    paths = [
        p
        for p in source.glob("strokewise/*/**/*.py")
        if p.relative_to(source).parts[1] not in ("cli", "study")
    ]
    modules = {
        ".".join(path.relative_to(source).with_suffix("").parts).removesuffix(".__init__") for path in paths
    }
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules |= {getattr(node, "module", alias.name) for alias in node.names}
    assert modules & sys.stdlib_module_names >= {"gzip", "zipfile"}

    script = f"import importlib\nstr(len([importlib.import_module(name) for name in {sorted(modules)}]))"
    assert in_pyodide(script) == str(len(modules))
