"""Running the installed programs that open our exports."""

import json
import os
import shutil
import subprocess

import pytest


def run(program, *arguments, data=None):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return subprocess.run([program, *arguments], input=data, capture_output=True, check=True, timeout=300)


def graphviz(data, *options):
    """The graph as laid out, with the text that was drawn as each part's `shown`."""
    done = run("dot", "-Tjson", *options, data=data)
    assert done.stderr == b""
    graph = {"objects": [], "edges": []} | json.loads(done.stdout)
    for part in graph["objects"] + graph["edges"]:
        part["shown"] = "\n".join(step["text"] for step in part.get("_ldraw_", []) if step["op"] == "T")
    for edge in graph["edges"]:
        edge["ends"] = tuple(graph["objects"][edge[end]]["shown"] for end in ("tail", "head"))
    return graph
