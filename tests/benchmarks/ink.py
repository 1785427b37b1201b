"""Pages of any size, from the corpus where it is present and from generated sketches elsewhere."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import cycle

import numpy as np

from strokewise.formats import read_pages
from strokewise.ink import Page, Stroke
from strokewise.ink.geometry import bounds
from strokewise.study.sketches import draw
from tools import ROOT

CORPUS = ROOT.parent / "shared/corpus/mixed"
TILE_MM = 300
TILES_A_ROW = 5


@cache
def dev_set(name: str) -> list[Page]:
    if CORPUS.is_dir():
        return list(read_pages(CORPUS / f"{name}.dev.jsonl.gz"))
    rng = np.random.default_rng(0)
    kinds = ["flowchart"] if name == "flowcharts" else ["table", "mind-map", "check-list", "form"]
    sketches = [draw(kind, rng) for kind in kinds * (40 // len(kinds))]
    return sketches if name == "flowcharts" else [tiled(rng.permutation(sketches), 370) for _ in range(200)]


def tiled(pages: Iterable[Page], count: int) -> Page:
    """`count` unlabelled strokes: the pages one after another in time, and side by side in space."""
    strokes: list[Stroke] = []
    whole = Page(strokes)
    for tile, page in enumerate(cycle(pages)):
        scale = whole.units_per_mm / page.units_per_mm
        corner = np.min([stroke.points.min(axis=0) for stroke in page.strokes], axis=0)
        place = np.array([tile % TILES_A_ROW, tile // TILES_A_ROW]) * TILE_MM * whole.units_per_mm
        start = strokes[-1].t[-1] + 5000 if strokes and strokes[-1].t is not None else 0
        for stroke in page.strokes[: count - len(strokes)]:
            t = None if stroke.t is None else stroke.t - page.strokes[0].t[0] + start
            points = ((stroke.points - corner) * scale + place).round(2)
            strokes.append(Stroke(len(strokes), points, t, stroke.pressure))
        if len(strokes) == count:
            break
    return whole


def notes(count: int) -> Page:
    return tiled(dev_set("notes"), count)


def flowcharts(count: int, skip: int = 0) -> Page:
    """One flowchart for each 150 strokes. `skip` gives other ink, which no cache has seen."""
    pages = sorted(dev_set("flowcharts"), key=lambda page: abs(len(page.strokes) - 155))
    return tiled(pages[skip:] + pages[:skip], count)


def scribble(count: int) -> Page:
    """Strokes heaped on one 5 cm square, where each is near every other."""
    rng = np.random.default_rng(0)
    walks = rng.uniform(0, 190, (count, 1, 2)) + rng.normal(0, 3, (count, 30, 2)).cumsum(axis=1)
    return Page([Stroke(n, walk.round(2), 400.0 * n + 8.0 * np.arange(30)) for n, walk in enumerate(walks)])


def ending_alike(count: int, to_come: int = 0) -> tuple[Page, list[Stroke]]:
    """Notes that end with the same strokes whatever the count, and those written next on the same page."""
    last = next(page for page in dev_set("notes") if len(page.strokes) >= 100 + to_come)
    ending = replace(last, strokes=last.strokes[100 - min(count, 100) :])
    strokes = tiled([*pages_holding(count - 100), ending], count + to_come).strokes
    return Page(strokes[:count]), strokes[count:]


def pages_holding(count: int) -> Iterator[Page]:
    for page in cycle(dev_set("notes")):
        if count <= 0:
            return
        yield replace(page, strokes=page.strokes[:count])
        count -= len(page.strokes)


def box_of(strokes: Iterable[Stroke]) -> dict[str, float]:
    """In the page's own form."""
    sides = bounds(np.concatenate([stroke.points for stroke in strokes])).tolist()
    return dict(zip(("minX", "minY", "maxX", "maxY"), sides, strict=True))
