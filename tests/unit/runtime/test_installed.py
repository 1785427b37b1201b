"""The wheel, installed away from the checkout, and its server."""

import json
import os
import re
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from strokewise.cli import main, serve
from strokewise.divide import divide
from strokewise.formats import page_from_json
from tools import ROOT

fetch = build_opener(ProxyHandler({})).open


def test_the_installed_wheel_divides_and_serves_the_whole_site(tmp_path):
    target = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--no-compile"]
    subprocess.run([*pip, "--target", target, ROOT], check=True)
    command = [sys.executable, target / "bin/strokewise"]
    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(target)}}

    page = {"format": "strokewise", "version": 1, "strokes": [{"x": [0, 400, 400], "y": [0, 0, 300]}]}
    (tmp_path / "in.json").write_text(json.dumps(page))
    subprocess.run([*command, "divide", "in.json", "-o", "out.json"], check=True, **options)
    [divided] = json.loads((tmp_path / "out.json").read_text())["strokes"]
    assert divided["p_text"] == divide(page_from_json(page)).strokes[0].p_text

    (target / "strokewise/site/installed.txt").write_text("not the checkout's")
    with subprocess.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE, **options) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
            assert fetch(url + "installed.txt").read() == b"not the checkout's"
            assert b'id="canvas"' in fetch(url).read()
            names = re.findall(r'"(\S+)": "sha256-', fetch(url + "service-worker.js").read().decode())
            types = {fetch(url + name).headers.get_content_type() for name in names}
            assert {"application/wasm", "text/javascript", "text/css"} <= types
            assert b"Mozilla Public License" in fetch(url + "licences.txt").read()
            for hidden in ("python/", "../model/divider.json"):
                with pytest.raises(HTTPError, match="404"):
                    fetch(url + hidden)
        finally:
            server.terminate()


def test_a_server_on_the_network_says_what_to_open_on_an_ipad():
    assert "On an iPad on the same network, open http://192.168.1.5:80/" in serve.greeting("192.168.1.5", 80)
    assert "--host 0.0.0.0" in serve.greeting("127.0.0.1", 80)


def test_an_unbuilt_page_and_a_busy_port_each_get_one_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(serve, "SITE", tmp_path)
    assert main(["serve"]) == 1
    (tmp_path / "index.html").touch()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["serve", "--port", str(busy.getsockname()[1])]) == 1
    unbuilt, taken = capsys.readouterr().err.splitlines()
    assert "python build.py" in unbuilt
    assert "cannot serve on 127.0.0.1" in taken
