"""The link codec, run by Node. Python's checker is the judge of whether a page is valid."""

import base64
import json
import random
import statistics
import subprocess
import zlib

import numpy as np
import pytest
from numpy.random import default_rng

from strokewise.formats import page_from_json, page_to_json, read_pages
from strokewise.ink.geometry import resample
from strokewise.study.sketches import draw
from tools import ROOT

CALL_ON_EACH = """
import { text } from "node:stream/consumers";
import { LinkError } from "./fragment.js";
const [module, name, inputs] = JSON.parse(await text(process.stdin));
const call = (await import(module))[name];
for (const input of inputs) {
  try {
    console.log(JSON.stringify((await call(input)) ?? null));
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    console.log(JSON.stringify({ refused: error.message }));
  }
}
"""
# Made by the first release. It must open, and mean the same, in every later one.
FROZEN = (
    "#ink=1.312.eJwljkFKAzEYRtOxlOLaA8i3jmVai8h_EGmVUmInjqFJ_iGTmakM2XoZV268gHfxDC4ldvcWD977vRjReRPbfaPD3"
    "jnQWsLpqEAjoolWg_DI3x-QqNgp40F4sTwcXlWISBLtm3tm24KeRkR9iiAYSPDgdQDdSkQG-c5aiTYGPuqs3u_STqI3esgdZ_wGV"
    "MoM2zOo0wa0OtMWtCyThGU-Zr2x_xsxdDpJVKY3VU6N8Mrl3UZFbW_6JSTqwF1jfA3CwXKr83AdTAUqF6u7NJ1drsXX5EFczwqxE"
    "O-FED-Tz0JMr-Zz8Qf6Klb_z"
)
DOT = {"id": 0, "x": [1], "y": [2]}
ONE_DOT = [1, 0, 0, 0, 0, 1, 5, 5]


def call(module, name, inputs):
    command = ["node", "--input-type=module", "--eval", CALL_ON_EACH]
    request = json.dumps([module, name, inputs]).encode()
    output = subprocess.check_output(command, input=request, cwd=ROOT / "static" / "share")
    return [json.loads(line) for line in output.splitlines()]


def encode(*shared):
    return call("./codec.js", "encodeSketch", shared)


def decode(*fragments):
    return call("./codec.js", "decodeSketch", fragments)


def fragment_of(payload):
    data = base64.urlsafe_b64encode(zlib.compress(payload)).decode().rstrip("=")
    return f"#ink=1.{len(data)}.{data}z"


def forged(details, integers):
    """A well-formed link that holds whatever it is told to."""

    def packed(value):
        rest = -2 * value - 1 if value < 0 else 2 * value
        groups = [rest >> shift & 127 for shift in range(0, max(rest.bit_length(), 1), 7)]
        return bytes([*(group | 128 for group in groups[:-1]), groups[-1]])

    text = json.dumps(details).encode()
    return fragment_of(packed(len(text)) + text + b"".join(map(packed, integers)))


def farthest(points, line):
    return np.linalg.norm(points[:, None] - resample(line, 3000), axis=2).min(axis=1).max()


def test_a_link_of_the_first_release_still_opens():
    [shared] = decode(FROZEN)
    page = page_from_json(shared.pop("page"))
    corner, dot = page.strokes
    assert shared == {
        "view": {"minX": 0, "minY": 0, "maxX": 20, "maxY": 10},
        "look": {"plain": True},
        "divider": {"name": "patel-v1", "grouping": "close"},
    }
    assert (page.units_per_mm, page.meta) == (4, {"title": "Zoë", "domain": "flowchart"})
    assert page.symbols == [{"strokes": [8], "text": "i", "owner": 3, "to": None}]
    assert (corner.id, corner.label, corner.predicted, corner.p_text) == (3, "shape", "text", 0.905)
    assert corner.points[[0, 4, -1]].tolist() == [[0, 0], [5.98, 0], [5.98, 29.9]]
    assert (corner.t[[0, 4, -1]].tolist(), corner.pressure[[0, -1]].tolist()) == ([0, 16, 96], [0.25, 0.5])
    assert (dot.id, dot.points.tolist(), dot.zoom, dot.predicted, dot.t) == (
        8,
        [[40.04, -9.88]],
        2,
        "shape",
        None,
    )


@pytest.mark.parametrize(("scale", "zoom"), [(1, 1), (1 / 8, 8), (1 / 1000, 1)])
def test_a_sketch_arrives_within_a_pixel_at_any_size_with_its_times_labels_and_symbols(scale, zoom):
    sent = draw("mind-map", default_rng(2))
    for stroke in sent.strokes:
        stroke.points, stroke.zoom = stroke.points * scale - 500, zoom
    [shared] = decode(*encode({"page": page_to_json(sent)}))
    received = page_from_json(shared["page"])
    assert received.symbols == sent.symbols
    for before, after in zip(sent.strokes, received.strokes, strict=True):
        assert (after.id, after.label, after.zoom) == (before.id, before.label, zoom)
        assert farthest(before.points, after.points) < scale
        assert after.t[-1] == pytest.approx(before.t[-1] - sent.strokes[0].t[0], abs=4)
        assert after.pressure[0] == pytest.approx(before.pressure[0], abs=0.04)


def test_a_guess_keeps_its_class_however_near_it_is_to_even_odds():
    guesses = [{"p_text": p} for p in (0, 0.4999, 0.5, 1)] + [{"predicted": "text"}, {}]
    strokes = [{**DOT, "id": -index, **guess} for index, guess in enumerate(guesses)]
    [shared] = decode(*encode({"page": {"strokes": strokes}}))
    classes = [stroke.get("predicted") for stroke in shared["page"]["strokes"]]
    assert classes == ["shape", "shape", "text", "text", "text", None]


def test_a_link_holds_no_writer_no_date_and_no_record_of_training():
    page = {"meta": {"title": "Plan", "writer": "w7"}, "strokes": [{**DOT, "t": [1.7e12]}]}
    model = json.dumps({"method": "cart", "trained_on": {"files": ["private.jsonl"]}})
    [shared] = decode(*encode({"page": page, "divider": {"model": model, "title": "tree.json"}}))
    assert (shared["page"]["meta"], shared["page"]["strokes"][0]["t"]) == ({"title": "Plan"}, [0])
    assert shared["divider"] == {"title": "tree.json", "model": '{"method":"cart"}'}


def test_a_link_cut_anywhere_says_that_it_was_cut():
    answers = decode(*(FROZEN[:end] for end in range(len("#ink"), len(FROZEN) - 1)))
    assert all("cut short" in answer["refused"] for answer in answers)


def test_a_changed_character_is_noticed():
    places = range(len("#ink=1.312."), len(FROZEN) - 2, 5)
    answers = decode(*(FROZEN[:at] + ("B" if FROZEN[at] == "A" else "A") + FROZEN[at + 1 :] for at in places))
    assert all("damaged" in answer["refused"] for answer in answers)


def test_line_breaks_and_trailing_punctuation_from_a_mail_do_no_harm():
    whole, *mailed = decode(FROZEN, f"{FROZEN}).", f"{FROZEN[:70]}%0D%0A{FROZEN[70:140]}%20{FROZEN[140:]}")
    assert mailed == [whole, whole]


def test_newer_oversized_and_inconsistent_links_are_refused():
    causes = {
        FROZEN.replace("=1.", "=2."): "newer Strokewise",
        fragment_of(bytes(10**8)): "too large",
        "#ink=1.99999999.AAAA": "too large",
        forged({"grid": 1}, [20_001]): "too large",
        forged({"grid": 1}, [1, 0, 0, 0, 0, 10**12]): "too large",
        forged({"grid": 1}, [2, 0, 0, *[0] * 6, 1, 1, 5, 5, 5, 5]): "damaged",
        forged({"grid": 1}, ONE_DOT[:-1]): "damaged",
        forged({"grid": 0}, ONE_DOT): "damaged",
        forged(None, ONE_DOT): "damaged",
    }
    for answer, cause in zip(decode(*causes), causes.values(), strict=True):
        assert cause in answer["refused"]


def test_a_page_that_would_not_open_again_is_not_put_into_a_link():
    [answer] = encode({"page": {"strokes": [{**DOT, "id": index} for index in range(20_001)]}})
    assert "too large" in answer["refused"]


def test_whatever_a_forged_link_holds_it_gives_a_valid_page_or_a_refusal():
    rng = random.Random(1)
    junk = [None, True, -1, 0, 1, 3, 1e300, "", "<b>", "text", [], [0], [0, 7], [[0]], {}]

    def some(*keys):
        return {key: rng.choice(junk) for key in rng.sample(keys, 2)}

    links = []
    for _ in range(400):
        symbol = {"strokes": [0], **some("strokes", "kind", "to", "owner", "text", "heads", "__proto__")}
        details = {"grid": 0.5, "meta": some("title", "domain"), "symbols": [symbol, rng.choice(junk)]}
        details |= {"divider": some("name", "model", "title")} | some("units_per_mm", "view", "look", "meta")
        integers = [1, 0, 24, 50, 0, 2, *[3] * 8]
        integers[rng.randrange(len(integers))] = rng.choice([-(2**52), -1, 0, 7, 10**6, 2**52])
        links.append(forged(details, integers))
    opened = [page_from_json(answer["page"]) for answer in decode(*links) if "refused" not in answer]
    assert len(opened) > 200


@pytest.mark.parametrize("name", ["flowcharts", "gates"])
def test_the_median_real_page_fits_in_4000_characters(shared, name):
    """With labels, symbols, and guesses that are random and so compress worse than real ones."""
    rng = default_rng(0)
    pages = list(read_pages(shared / "corpus" / "mixed" / f"{name}.dev.jsonl.gz"))
    for stroke in (stroke for page in pages for stroke in page.strokes):
        stroke.p_text = rng.random()
    fragments = encode(*({"page": page_to_json(page)} for page in pages))
    lengths = [len(f"https://example.github.io/strokewise/{fragment}") for fragment in fragments]
    print(f"\n{name}.dev: median {statistics.median(lengths):.0f}, longest {max(lengths)} characters")
    assert statistics.median(lengths) <= 4000


def test_a_link_says_who_can_open_it_unless_anyone_can():
    reach = {
        "only on this computer": ["localhost:8000", "127.0.0.1", "[::1]"],
        "same network": ["192.168.1.5:8000", "10.0.0.2", "172.20.1.1", "desk.local", "desk", "[fd00::1]"],
        "anyone": ["example.org", "172.32.0.1", "10.example.org", "[2001:db8::1]"],
    }
    for who, hosts in reach.items():
        notes = call("./address.js", "reachOf", [f"http://{host}/" for host in hosts])
        assert all(who in (note or "anyone") for note in notes)
