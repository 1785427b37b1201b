"""Composes organisation charts, forms, tables, blocks and lone symbols."""

import numpy as np

from strokewise.diagram.plane import as_complex, as_points
from strokewise.study.diagram.nodes import draw_node
from strokewise.study.diagram.pen import Pen, moved
from strokewise.study.diagram.taught import Lesson, span_of
from strokewise.study.divider.vary import log_uniform
from strokewise.study.sketches.outlines import ROOM
from strokewise.study.sketches.paths import curve


def tree(pen: Pen) -> Lesson:
    """A parent and a close row or column of children, joined by a bar, by elbows or by a fan."""
    rng, kind = pen.rng, pen.pick(("rectangle", "rectangle", "rectangle", "ellipse"))
    onward, sideways = pen.pick(((1j, 1), (1, 1j)))
    labels = [pen.label(pen.pick(((1,), (1,), (2,)))) for _ in range(rng.integers(3, 6))]
    padding = pen.letter * complex(*rng.uniform(0.5, 2, 2))
    widest = max(span_of(label).real for label in labels) * pen.chance(0.6)
    sizes = [complex(max(span_of(label).real, widest), span_of(label).imag) + padding for label in labels]
    depths, breadths = ([abs((size / way).real) for size in sizes] for way in (onward, sideways))
    spacing, reach = pen.letter * log_uniform(rng, 0.15, 2.5), pen.letter * rng.uniform(1.8, 5)
    across = np.cumsum(np.add(breadths[1:], spacing)) - np.divide(breadths[1:], 2)
    across -= across.mean() + rng.normal(0, 0.3 * pen.letter)
    ports = [0j, *(reach * onward + across * sideways)]

    marks: Lesson = []
    for index, (port, label) in enumerate(zip(ports, labels, strict=True)):
        centre = port + onward * depths[index] / (2 if index else -2)
        marks += draw_node(pen, kind, centre, sizes[index]) + moved(label, centre)
    heads, manner = pen.pick((0, 0, 1)), pen.pick(("bar", "bar", "fan", "fan", "elbows"))
    half = onward * reach / 2
    routes = [[0, port] if manner == "fan" else [port - half, port] for port in ports[1:]]
    lines = [] if manner == "fan" else [[0, half]]
    if manner == "elbows":
        routes[0], routes[-1] = [half, *routes[0]], [half, *routes[-1]]
    elif manner == "bar" and not heads and pen.chance(0.5):
        routes = [routes[0][::-1] + routes[-1], *routes[1:-1]]
    elif manner == "bar":
        lines.append([routes[0][0], routes[-1][0]])
    for index, route in enumerate(lines + routes):
        marks += pen.connector(
            np.array(route) + 0.08 * pen.letter * pen.noise(len(route)), heads * (index >= len(lines))
        )
    return marks


def form(pen: Pen) -> Lesson:
    """Rows of controls and their captions."""
    marks: Lesson = []
    letter, rng = pen.letter, pen.rng
    pitch = letter * rng.uniform(1.7, 3.2)
    top = 0.0
    for _ in range(pen.pick((1, 1, 2, 3))):
        control = pen.pick(("toggle", "toggle", "button", "textbox", "combobox"))
        kind, side, across = (
            pen.pick(("ellipse", "rectangle")),
            letter * rng.uniform(0.7, 1.5),
            pen.chance(0.3),
        )
        left = 0.0
        for _ in range(rng.integers(1, 4) if control == "toggle" else 1):
            label = pen.label((pen.pick((1, 1, 2)),))
            width, place = span_of(label).real, complex(left, top)
            if control == "toggle":
                gap = letter * rng.uniform(0.4, 1.5)
                parts = [
                    draw_node(pen, kind, place + side / 2, side * complex(rng.uniform(0.85, 1.2), 1)),
                    moved(label, place + side + gap + width / 2),
                ]
                if pen.chance(0.3):
                    tick = [np.array([-0.35, -0.05 + 0.3j, 0.6 - 0.7j])]
                    cross = [np.array([-0.4 - 0.4j, 0.4 + 0.4j]), np.array([0.4 - 0.4j, -0.4 + 0.4j])]
                    dot = [np.exp(1j * np.linspace(0, 20, 40)) * np.linspace(0.22, 0.03, 40)]
                    strokes = pen.pick((tick, tick, cross)) if kind == "rectangle" else dot
                    parts[0] += pen.drawing(
                        [
                            place + side / 2 + side * (stroke + 0.03 * pen.noise(len(stroke)))
                            for stroke in strokes
                        ]
                    )
                left, top = (
                    (left + side + width + gap + letter * rng.uniform(1.5, 3), top)
                    if across
                    else (0, top + max(pitch, 1.4 * side))
                )
            else:
                size = complex(
                    width + letter * rng.uniform(1, 3)
                    if control == "button"
                    else letter * rng.uniform(5, 16),
                    letter * rng.uniform(1.5, 2.6),
                )
                centre = (
                    place
                    + size.real / 2
                    + (0 if control == "button" else width + letter * rng.uniform(0.5, 2))
                )
                parts = [
                    draw_node(pen, "rectangle", centre, size),
                    moved(label, centre if control == "button" else place + width / 2),
                ]
                if control != "button" and pen.chance(0.35):
                    parts[1] = []
                if control == "combobox":
                    tip = centre + size.real / 2 - size.imag * 0.6
                    parts[0] += draw_node(
                        pen, "triangle", tip, size.imag * rng.uniform(0.4, 0.7) * (1.1 + 1j)
                    )
            marks += parts[0] + parts[1] if pen.chance(0.6) else parts[1] + parts[0]
        top += letter * rng.uniform(3, 4.5)
    return marks


def table(pen: Pen) -> Lesson:
    """Ruled lines that cross, with words between them."""
    rows, columns = (int(count) for count in pen.rng.integers(2, 4, 2))
    cells = [pen.label((1,)) for _ in range(rows * columns)]
    width = max(span_of(cell).real for cell in cells) + pen.letter * pen.rng.uniform(1, 3)
    height = pen.letter * pen.rng.uniform(1.8, 3)
    rules = [np.array([0, columns * width]) + 1j * row * height for row in range(1, rows)]
    rules += [np.array([0, 1j * rows * height]) + column * width for column in range(1, columns)]
    marks = [mark for rule in rules for mark in pen.connector(rule + 0.2 * pen.letter * pen.noise(2), 0)]
    for index, cell in enumerate(cells):
        marks += moved(cell, complex((index % columns + 0.5) * width, (index // columns + 0.5) * height))
    return marks


def blocks(pen: Pen) -> Lesson:
    """Unconnected shapes in rows and columns, as in a stack of layers or a diagram that is only begun."""
    rng, letter = pen.rng, pen.letter
    kinds = pen.pick((("rectangle",), ("rectangle",), ("rectangle", "ellipse"), tuple(ROOM)))
    usual = letter * rng.uniform(2, 4) * complex(log_uniform(rng, 0.8, 5), 1)
    unevenness, anchor = pen.pick((0.05, 0.1, 0.4)), pen.pick((0, 0.5))
    gap = usual.imag * pen.pick((rng.uniform(0, 0.1), rng.uniform(0.1, 2.5), rng.uniform(0.1, 2.5)))
    labelled, columns = pen.pick((0, 0, 0, 0.5, 1)), pen.pick((1, 1, 2, 3))
    marks: Lesson = []
    corner, bottom = 0j, 0.0
    for index in range(rng.integers(2, 7)):
        size = complex(
            usual.real * rng.lognormal(0, unevenness), usual.imag * rng.lognormal(0, unevenness / 2)
        )
        kind, label = pen.pick(kinds), pen.label((1,)) if pen.chance(labelled) else []
        if label:
            size = complex(max(size.real, ROOM[kind][0] * (span_of(label).real + letter)), size.imag)
        if index % columns == 0:
            corner = complex(-anchor * size.real, bottom + gap)
        centre = corner + size / 2 + (0.02 * usual.imag + 0.1 * gap) * pen.noise()[0]
        marks += draw_node(pen, kind, centre, size) + moved(label, centre)
        corner, bottom = corner + size.real + gap, max(bottom, (corner + size).imag)
    return marks


def lone_symbol(pen: Pen) -> Lesson:
    size = pen.letter * log_uniform(pen.rng, 3, 12)
    if pen.chance(0.7):
        kind = pen.pick(
            (
                "hexagon",
                "hexagon",
                "cylinder",
                "cylinder",
                "parallelogram",
                "triangle",
                "diamond",
                "rectangle",
                "ellipse",
            )
        )
        return draw_node(pen, kind, 0, complex(size * log_uniform(pen.rng, 0.6, 2.5), size), pen.chance(0.05))
    route = np.array(pen.pick(([0, 1], [0, 1], [0, 0.5 + 0.2j, 1], [0, 1, 1 + 0.6j])), complex) * 2 * size
    route = as_complex(curve(as_points(route))) if pen.chance(0.5) else route
    return pen.connector(
        route * pen.pick((1, 1j, -1, np.exp(1j * pen.rng.uniform(0, 7)))),
        pen.pick((0, 0, 1, 1, 2)),
        pen.chance(0.15),
    )
