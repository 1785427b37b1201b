"""A clean diagram with one of everything that an export has to get right, made without the recogniser."""

from itertools import count

import numpy as np

from strokewise.diagram.clean import Box, Connector, Diagram, Label, Node

AWKWARD = [
    "end",
    'a["b"]',
    "x<y & z",
    "#35;",
    "日本語",
    "two\nlines",
    "i = i + 1",
    r"C:\new\N \"q",
    "<b>&amp;</b>",
    "*a* `b` _c_",
    "1. $$x$$ %% y",
    "- fa:fa-car |",
    "</script>]]>",
    "%%{init: {}}%%",
    "direction LR",
    "it's 5° 😀",
]
CORNERS = {
    "triangle": [(0.5, 0), (1, 1), (0, 1)],
    "diamond": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    "parallelogram": [(0.2, 0), (1, 0), (0.8, 1), (0, 1)],
    "hexagon": [(0.2, 0), (0.8, 0), (1, 0.5), (0.8, 1), (0.2, 1), (0, 0.5)],
}
SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
KINDS = ["rectangle", "ellipse", "diamond", "parallelogram", "hexagon", "cylinder", "triangle"]
LONG = "A typed label that is far too long for one line"

_ids = count()


def box_at(x, y, width, height):
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def squiggle(box):
    along = np.linspace(0, 1, 60)
    wave = np.column_stack(
        (box.left + along * box.width, box.centre[1] + np.sin(along * 25) * box.height / 2)
    )
    return [wave, np.array([box[:2]])]


def label(text, x, y, width=60):
    """With no text, it is handwriting that was not read."""
    box = box_at(x, y, width, 26)
    return Label(strokes=[next(_ids)], box=box, ink=squiggle(box), text=text, lines=[box])


def node(kind, x, y, text="", size=(160, 80), corners=None, **details):
    box = box_at(x, y, *size)
    outline = np.array(corners or CORNERS.get(kind, SQUARE)) * size + box[:2]
    details.setdefault("label", None if text == "" else label(text, x, y))
    ink = squiggle(box) if kind == "other" else []
    return Node(strokes=[next(_ids)], kind=kind, box=box, outline=outline, ink=ink, **details)


def link(source, target, *route, heads=1, **details):
    ends = {"source": source and source.id, "target": target and target.id}
    return Connector(strokes=[next(_ids)], route=np.array(route, dtype=float), heads=heads, **ends, **details)


def awkward():
    """For each awkward text: a node, an arrow down from it, and a container, all labelled with it."""
    diagram = Diagram()
    for index, text in enumerate(AWKWARD):
        x, y = 260 * (index % 5), 330 * (index // 5)
        source = node("rectangle", x, y, text, size=(200, 60))
        outer = node("rectangle", x, y + 190, size=(220, 120), label=label(text, x, y + 155))
        inner = node("ellipse", x, y + 210, size=(60, 40), container=outer.id)
        diagram.nodes += [source, outer, inner]
        diagram.connectors.append(
            link(source, outer, (x, y + 30), (x, y + 130), label=label(text, x + 70, y + 80))
        )
    return diagram


def everything():
    row = [node(kind, 220 * index, 0, kind) for index, kind in enumerate(KINDS)]
    box, oval, diamond, slanted, hexagon, cylinder, triangle = row
    outer = node("rectangle", 110, 260, size=(440, 220), dashed=True, label=label("outer", 0, 170))
    middle = node("rectangle", 220, 275, size=(190, 160), container=outer.id, label=label("middle", 220, 212))
    inner = node("ellipse", 220, 295, "inner", size=(90, 90), container=middle.id)
    unread = node("rectangle", 0, 280, None, container=outer.id)
    doodle = node("other", 480, 260, size=(120, 60))
    word = node("text", 660, 260, "word", size=(60, 20))
    down = node("triangle", 880, 260, "down", corners=[(0, 0), (1, 0), (0.5, 1)])
    backward = node("parallelogram", 1100, 260, "backward", corners=[(0, 0), (0.8, 0), (1, 1), (0.2, 1)])
    wordy = node("rectangle", 1320, 260, LONG)
    connectors = [
        link(box, oval, (80, 0), (140, 0), label=label("yes", 110, -16, 30)),
        link(oval, diamond, (300, 0), (360, 0), heads=2),
        link(diamond, slanted, (520, 0), (596, 0), heads=0, dashed=True),
        link(
            hexagon,
            hexagon,
            (880, -40),
            (880, -80),
            (990, -80),
            (990, 0),
            (960, 0),
            label=label("loop", 935, -95),
        ),
        link(diamond, doodle, (440, 40), (440, 130), (480, 130), (480, 230), label=label(None, 525, 170)),
        link(slanted, word, (660, 40), (660, 250), heads=0),
        link(hexagon, down, (880, 40), (880, 220)),
        link(cylinder, backward, (1100, 40), (1150, 130), (1148, 220), curved=True),
        link(triangle, wordy, (1320, 40), (1320, 220)),
        link(box, outer, (0, 40), (0, 150)),
        link(unread, inner, (80, 295), (175, 295)),
        link(wordy, None, (1320, 300), (1320, 380), (1200, 380)),
    ]
    nodes = [*row, outer, middle, inner, unread, doodle, word, down, backward, wordy]
    return Diagram(
        nodes=nodes, connectors=connectors, labels=[label("Title", 440, -110), label(None, 660, 380)]
    )


def form(caption="Name"):
    def control(kind, role, x, y, text="", size=(240, 36)):
        return node(kind, x, y, text, size=size, role=role)

    def tick(kind, role, x, y, text):
        return node(kind, x, y, size=(20, 20), role=role, label=label(text, x + 50, y))

    def words(text, x, y):
        return node("text", x, y, text, size=(60, 20), role="label")

    nodes = [
        words(caption, 30, 0),
        control("rectangle", "textbox", 240, 0),
        words("Password", 32, 50),
        control("rectangle", "textbox", 240, 50),
        words("Country", 28, 100),
        control("rectangle", "combobox", 240, 100, "Chile\nPeru"),
        words("Contact", 30, 150),
        tick("ellipse", "radio", 130, 150, "Email"),
        tick("ellipse", "radio", 260, 150, "Post"),
        words("Size", 30, 200),
        words("Colour", 230, 200),
        tick("ellipse", "radio", 10, 235, "Small"),
        tick("ellipse", "radio", 210, 235, "Red"),
        tick("ellipse", "radio", 10, 270, "Large"),
        tick("ellipse", "radio", 210, 270, None),
        tick("rectangle", "checkbox", 10, 320, "Remember me"),
        control("rectangle", "textbox", 180, 400, "Comments", size=(360, 90)),
        control("rectangle", "button", 190, 480, "Clear", size=(100, 36)),
        control("rectangle", "button", 310, 480, "Send", size=(100, 36)),
    ]
    return Diagram(nodes=nodes, domain="form")


def expected_links(diagram, unread="", drawing=""):
    """The text at each connector's two ends. A loose end has none."""

    def text(node):
        return drawing if node.kind == "other" else (node.label.text or unread) if node.label else ""

    texts = {node.id: text(node) for node in diagram.nodes}
    return [(texts.get(each.source, ""), texts.get(each.target, "")) for each in diagram.connectors]
