"""Runs in Pyodide at build time: colours some ink as the page would, and lists the files read."""

import json
import sys

opened: list[str] = []
sys.addaudithook(lambda event, args: opened.append(str(args[0])) if event == "open" else None)

from strokewise.browser.session import Session  # noqa: E402

session = Session()
for n in range(12):
    stroke = {"id": n, "x": [9 * n, 9 * n + 4, 9 * n + 8], "y": [0, 5 * n, 2], "pressure": [0.4, 0.5, 0.4]}
    stroke["t"] = [100 * n, 100 * n + 20, 100 * n + 40]
    edit = {"kind": "ink", "version": n, "removed": [n - 2] * (n > 9), "added": [stroke], "order": None}
    session.receive(json.dumps({**edit, "units_per_mm": 4}))
    while stepped := session.step():
        reply = json.loads(stepped[0])
        if reply["kind"] == "refused":
            raise RuntimeError(reply.get("trace", reply["message"]))

opened  # noqa: B018  (the script's value)
