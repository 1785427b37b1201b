"""The Tidy view and its exports."""

from dataclasses import replace

from strokewise.browser.session import Session
from strokewise.diagram import DOMAINS, tidy_steps
from strokewise.diagram.clean import Box, Connector, Diagram, Label, Node
from strokewise.export import export_diagram, guessable, svg, take_guesses
from strokewise.export.artwork import Artwork, make_artwork
from strokewise.formats.symbols import check_symbols
from strokewise.ink import Floats, Json, Steps


def draw(session: Session, said: Json) -> Steps[Json]:
    """The clean diagram's parts, each with its SVG, in the artwork's units."""
    art = make_artwork((yield from _tidy(session, said)))
    return {
        "scale": art.scale,
        "style": svg.STYLE,
        "roles": DOMAINS[art.domain].roles,
        "parts": [
            *(_node(node, art) for node in art.nodes),
            *(_connector(connector, art) for connector in art.connectors),
            *(_writing(label, art) for label in art.labels),
        ],
    }


def text_groups(session: Session, said: Json) -> Steps[Json]:
    """Boxes around the words and lines of each label, where they were written."""
    labels = (yield from _tidy(session, said, read=False)).writing()
    return {
        "labels": [{"words": [*map(_box, each.words)], "lines": [*map(_box, each.lines)]} for each in labels]
    }


def export(session: Session, said: Json, extension: str, guess: bool) -> Steps[Json]:
    diagram = yield from _tidy(session, said)
    if guess:
        take_guesses(diagram)
    return {**export_diagram(diagram, extension)._asdict(), "guessable": len(guessable(diagram))}


def _tidy(session: Session, said: Json, read: bool = True) -> Steps[Diagram]:
    """`said` is what the person has said of the ink: its domain, its symbols, and its labels by stroke id."""
    page, labels = session.page, dict(said["labels"])
    strokes = [replace(each, label=labels[each.id]) if each.id in labels else each for each in page.strokes]
    symbols = check_symbols(said["symbols"], {stroke.id for stroke in strokes}, "symbols")
    return tidy_steps(replace(page, strokes=strokes, symbols=symbols), said["domain"], read)


def _node(node: Node, art: Artwork) -> Json:
    markup = svg.draw_node(node, art)
    return _part(node, markup, art, node.outline) | {
        "role": node.role,
        "box": _box(node.box),
        "family": "node",
    }


def _connector(connector: Connector, art: Artwork) -> Json:
    return _part(connector, svg.draw_connector(connector, art), art, connector.route) | {
        "family": "connector",
        "box": _box(Box.around(connector.route)),
        "heads": connector.heads,
        "from": connector.source,
        "to": connector.target,
    }


def _writing(label: Label, art: Artwork) -> Json:
    written = _label(label, art)
    markup = f"<g>{svg.draw_label(label, art)}</g>"
    part = {"id": label.id, "strokes": label.strokes, "kind": "text", "markup": markup}
    return part | {"family": "writing", "box": written["box"], "label": written}


def _part(part: Node | Connector, markup: str, art: Artwork, line: Floats) -> Json:
    x, y = line.round(1).T.tolist()
    return {
        "id": part.id,
        "strokes": part.strokes,
        "kind": part.kind,
        "dashed": part.dashed,
        "markup": markup,
        "line": {"x": x, "y": y},
        "label": part.label and _label(part.label, art),
    }


def _label(label: Label, art: Artwork) -> Json:
    return {
        "strokes": label.strokes,
        "box": _box(art.box_of(label)),
        "text": label.text,
        "alternatives": label.alternatives,
        "typed": label.typed,
        "written": bool(label.ink),
    }


def _box(box: Box) -> Json:
    return dict(zip(("minX", "minY", "maxX", "maxY"), (round(side, 2) for side in box), strict=True))
