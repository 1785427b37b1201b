"""The readers and writers inside Pyodide, whose standard library is pruned and loaded in parts."""

import base64
import json

from strokewise.browser import files
from strokewise.ink import finish

OPEN = """async ([name, data]) => {
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    const opened = await strokewise.engine.call("files.open_file", { name }, { bytes });
    const pages = opened.pages.slice(-1);
    const inkml = await strokewise.engine.call("files.save_file", { pages, name: "a.inkml" });
    return JSON.stringify([opened, new TextDecoder().decode(inkml)]);
}"""


def test_every_sample_opens_and_saves_in_the_browser_as_it_does_in_cpython(pad, shared):
    for path in sorted((shared / "samples").iterdir()):
        data = path.read_bytes()
        opened, inkml = json.loads(pad.page.evaluate(OPEN, [path.name, base64.b64encode(data).decode()]))
        assert opened == finish(files.open_file(None, path.name, data))
        assert finish(files.open_file(None, "a.inkml", inkml.encode()))["pages"] == opened["pages"][-1:]
