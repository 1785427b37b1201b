"""The whole way from strokes to a diagram."""

from dataclasses import replace

import numpy as np

from strokewise.diagram.assembly import Assembly
from strokewise.diagram.clean import Connector, Diagram, Label, Node
from strokewise.diagram.corrections import UNJUDGED, regroup
from strokewise.diagram.domains import domain_named
from strokewise.diagram.evidence import Evidence, gather_evidence
from strokewise.diagram.joining import Symbol, join, judge
from strokewise.diagram.model import load_networks
from strokewise.diagram.networks import TEXT, USES, Networks
from strokewise.diagram.paths import lay_out
from strokewise.diagram.tidying import straighten
from strokewise.diagram.writing import read_labels
from strokewise.divide import load_divider, with_classes
from strokewise.ink import Json, Page, Steps, finish
from strokewise.ink.steps import portion


def recognise(page: Page, domain: str = "graph", read: bool = True, networks: Networks | None = None) -> Page:
    """A copy of the page with `recognised`, from its ink alone. It is divided first if it has not been."""
    return finish(recognise_steps(page, domain, read, networks))


def recognise_steps(
    page: Page, domain: str = "graph", read: bool = True, networks: Networks | None = None
) -> Steps[Page]:
    page = yield from _divided(page)
    ink_alone = Page([replace(stroke, label=None) for stroke in page.strokes])
    diagram = yield from understand(ink_alone, domain, read, networks or load_networks())
    # An empty field is not written to a file, but a blank page must still show that it was recognised.
    return replace(page, recognised=symbols_of(diagram), extra={**page.extra, "recognised": []})


def tidy(page: Page, domain: str = "graph", read: bool = True) -> Diagram:
    """The clean diagram, with the page's `symbols` and its strokes' labels laid over what is recognised."""
    return finish(tidy_steps(page, domain, read))


def tidy_steps(page: Page, domain: str = "graph", read: bool = True) -> Steps[Diagram]:
    page = yield from _divided(page)
    diagram = yield from portion(understand(page, domain, read, load_networks()), 0, 0.95)
    yield from portion(straighten(diagram, domain_named(domain).anchor), 0.95, 1)
    return diagram


def _divided(page: Page) -> Steps[Page]:
    if all(stroke.p_text is not None for stroke in page.strokes):
        return page
    return with_classes(page, (yield from portion(load_divider().follow()(page), 0, 0)))


def understand(page: Page, domain_name: str, read: bool, networks: Networks) -> Steps[Diagram]:
    """The diagram of a divided page, with its corrections laid over, and all still where it was drawn."""
    domain, strokes = domain_named(domain_name), page.strokes
    diagram, before_reading = Diagram(), 0.5 if read else 1.0
    if strokes:
        evidence, symbols = yield from portion(_find_symbols(page, networks), 0, 0.75 * before_reading)
        assembling = Assembly(strokes, evidence).build(symbols)
        diagram = yield from portion(assembling, 0.75 * before_reading, before_reading)
    diagram.domain, diagram.units_per_mm = domain_name, page.units_per_mm
    for node in diagram.nodes:
        node.role = node.role if node.role in domain.roles else None
    domain.interpret(diagram)
    if read:
        yield from portion(read_labels(diagram.writing(), strokes), before_reading, 1)
    return diagram


def _find_symbols(page: Page, networks: Networks) -> Steps[tuple[Evidence, list[Symbol]]]:
    strokes = page.strokes
    p_text = np.array([each.label == "text" if each.label else each.p_text for each in strokes], float)
    paths = yield from portion(lay_out([stroke.points for stroke in strokes], p_text), 0, 0.2)
    evidence = yield from portion(gather_evidence(paths, networks), 0.2, 0.7)
    # The divider's word may be repaired, but a person's is final.
    labels = np.array([stroke.label or "" for stroke in strokes])
    evidence.uses[labels == "text"] = np.eye(len(USES))[TEXT]
    evidence.uses[labels == "shape", TEXT] = 0
    evidence.uses[:] /= evidence.uses.sum(axis=1, keepdims=True)

    symbols = yield from portion(join(evidence, networks), 0.7, 1)
    symbols = regroup(symbols, page.symbols, {each.id: index for index, each in enumerate(strokes)}, paths)
    remnants = [symbol.members for symbol in symbols if symbol.kind == UNJUDGED]
    judged, _ = yield from portion(judge(evidence, networks, remnants), 1, 1)
    symbols = [symbol for symbol in symbols if symbol.kind != UNJUDGED] + judged
    return evidence, sorted(symbols, key=lambda symbol: symbol.members)


def _one_line(label: Label) -> str | None:
    return label.text and label.text.replace("\n", " ")


def symbols_of(diagram: Diagram) -> list[Json]:
    """The diagram in the form of a page's `recognised`."""

    def described(part: Node | Connector | Label, kind: str, details: Json) -> Json:
        given = {key: value for key, value in details.items() if value is not None and value is not False}
        strokes = part.strokes + (part.trunk if isinstance(part, Connector) else [])
        return {"kind": kind, "strokes": strokes, **given}

    symbols = [described(label, "text", {"text": _one_line(label)}) for label in diagram.labels]
    for part in diagram.shapes():
        details: Json
        if isinstance(part, Connector):
            details = {"from": part.source, "to": part.target, "heads": 2 if part.heads == 2 else None}
        else:
            details = {"role": part.role, "owner": part.container, "checked": part.checked}
        if part.label and part.kind == "text":
            details["text"] = _one_line(part.label)
        elif part.label:
            symbols.append(described(part.label, "text", {"text": _one_line(part.label), "owner": part.id}))
        symbols.append(described(part, part.kind, details | {"dashed": part.dashed}))
    return sorted(symbols, key=lambda symbol: symbol["strokes"][0])
