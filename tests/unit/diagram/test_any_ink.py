"""Recognition must give a sound diagram for whatever is on a page."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from strokewise.diagram import DOMAINS, recognise, tidy, tidy_steps
from strokewise.diagram.clean import CONNECTOR_KINDS, NODE_KINDS, Diagram
from strokewise.diagram.evidence import gather_evidence
from strokewise.diagram.joining import propose
from strokewise.diagram.model import load_networks
from strokewise.diagram.paths import lay_out
from strokewise.diagram.plane import nearest_lines
from strokewise.formats import page_from_json, page_to_json
from strokewise.ink import Page, Stroke, finish
from strokewise.study.sketches import SKETCHES, draw
from tests.unit.diagram.drawn import divided

pytestmark = pytest.mark.filterwarnings("error")


def page_of(strokes: list, p_text: float = 0.01) -> Page:
    return Page([Stroke(at, np.array(points, float), p_text=p_text) for at, points in enumerate(strokes)])


def check(diagram: Diagram, page: Page) -> None:
    parts = [
        *(node for node in diagram.nodes if node.kind != "text"),
        *diagram.connectors,
        *diagram.writing(),
    ]
    trunks = [stroke for connector in diagram.connectors for stroke in connector.trunk]
    assert sorted([stroke for part in parts for stroke in part.strokes] + trunks) == sorted(
        each.id for each in page.strokes
    )
    seen: set[int | None] = {None}
    for node in diagram.nodes:
        assert node.container in seen
        assert np.isfinite(node.outline).all()
        seen.add(node.id)
    for connector in diagram.connectors:
        assert {connector.source, connector.target} <= seen
        assert len(connector.route) > 1
        assert np.isfinite(connector.route).all()


@pytest.mark.parametrize("p_text", [0.0, 0.5, 1.0])
@pytest.mark.parametrize(
    "strokes",
    [[], [[(1, 1)]], [[(1, 1), (1, 1)]] * 5, [[(0, 0), (9, 0)]] * 3, [[(0, 0)], [(1e6, 1e6), (-1e6, 1e6)]]],
    ids=["empty", "dot", "equal dots", "equal lines", "speck and giant"],
)
def test_empty_and_degenerate_pages(strokes: list, p_text: float) -> None:
    page = page_of(strokes, p_text)
    for domain in DOMAINS:
        check(tidy(page, domain), page)


@pytest.mark.parametrize("seed", range(3 * len(SKETCHES)))
def test_any_corrections_on_any_sketch(seed: int) -> None:
    rng = np.random.default_rng(seed)
    page = divided(draw(list(SKETCHES)[seed % len(SKETCHES)], rng))
    page.strokes.append(Stroke(len(page.strokes), page.strokes[0].points[:1], p_text=0.5))
    domain, count = list(DOMAINS)[seed % len(DOMAINS)], len(page.strokes)
    found = recognise(page, domain, read=False)
    page_from_json(page_to_json(found))
    choices = {
        "kind": [*NODE_KINDS, *CONNECTOR_KINDS, "text", None],
        "role": [*DOMAINS[domain].roles, "nonsense", None],
        "heads": [0, 1, 2, None],
        "text": ["typed", "", None],
        "dashed": [True, None],
        **{key: [*range(count), None] for key in ("from", "to", "owner")},
    }
    for _ in range(6):
        whole = found.recognised[rng.integers(len(found.recognised))]["strokes"]
        strokes = whole if rng.random() < 0.6 else rng.integers(count, size=rng.integers(1, 4)).tolist()
        said = {
            key: values[rng.integers(len(values))] for key, values in choices.items() if rng.random() < 0.3
        }
        page.symbols.append({"strokes": strokes, **said})
    check(tidy(page, domain, read=False), page)


def test_a_dense_scribble_gives_few_candidates_for_each_stroke() -> None:
    strokes = list(np.random.default_rng(0).uniform(0, 100, (600, 6, 2)))
    paths = finish(lay_out(strokes, np.full(len(strokes), 0.3)))
    assert sum(map(len, finish(propose(finish(gather_evidence(paths, load_networks())))))) < 60 * len(strokes)
    check(tidy(page_of(strokes, 0.3), read=False), page_of(strokes))


def test_a_large_page_is_done_in_many_steps_and_gives_each_part_of_it_the_same_answer() -> None:
    one = divided(draw("flowchart", np.random.default_rng(0)))
    copies = [
        replace(each, points=each.points + 3000 * np.array(divmod(copy, 3)))
        for copy in range(9)
        for each in one.strokes
    ]
    page = Page([replace(stroke, id=at) for at, stroke in enumerate(copies)])
    shares = list(tidy_steps(page, read=False))
    assert len(shares) > 50
    assert all(0 <= before <= after + 1e-9 <= 1.001 for before, after in pairwise(shares))
    kinds = [symbol["kind"] for symbol in recognise(one, read=False).recognised]
    assert [symbol["kind"] for symbol in recognise(page, read=False).recognised] == kinds * 9


def test_the_tiled_search_finds_the_nearest_line() -> None:
    rng = np.random.default_rng(0)
    lines = rng.uniform(0, 1000, (500, 1, 2)) @ (1, 1j) + rng.normal(0, 5, (500, 4, 2)) @ (1, 1j)
    points = lines[:, :3].ravel() + 2
    _, distances = finish(nearest_lines(points, lines, 3))
    assert distances.min(axis=1) == pytest.approx(abs(points[:, None] - lines.ravel()).min(axis=1))
