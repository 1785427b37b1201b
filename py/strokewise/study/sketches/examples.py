"""Everyday diagrams. Each lays itself out around its words, however wide the lettering makes them."""

from itertools import pairwise

import numpy as np

from strokewise.study.sketches.paths import curve
from strokewise.study.sketches.sheet import Sheet


def flowchart(sheet: Sheet) -> None:
    steps = [
        ("ellipse", "Start", "terminator"),
        ("parallelogram", "Draw a stroke", "data"),
        ("diamond", "Writing?", "decision"),
        ("rectangle", "Make it blue", "process"),
        ("ellipse", "Done", "terminator"),
    ]
    nodes = []
    top = 0.0
    for kind, text, role in steps:
        words = sheet.words(text)
        middle = top + sheet.room_for(kind, words)[1] / 2
        nodes.append(sheet.node(kind, words, (sheet.rng.normal(0, 0.4), middle), role))
        top = nodes[-1].bounds[3] + sheet.about(13)
        if len(nodes) > 1:
            arrow = sheet.connect(nodes[-2], nodes[-1])
            if len(nodes) == 4:
                sheet.write(sheet.words("yes", 0.8), np.add(arrow.centre, (-4, -1.5)), align=1, owner=arrow)
    _, _, question, blue, done = nodes
    words = sheet.words("Make it red")
    column = max(node.bounds[2] for node in nodes) + words.width / 2 + sheet.about(18)
    red = sheet.node("rectangle", words, (column, blue.centre[1]), "process")
    arrow = sheet.connect(question, red, via=[(column, question.centre[1])])
    sheet.write(sheet.words("no", 0.8), (arrow.centre[0], question.centre[1] - 4.5), owner=arrow)
    sheet.connect(red, done, via=[(column, done.centre[1])])


def mind_map(sheet: Sheet) -> None:
    hub = sheet.node("ellipse", sheet.words("Holiday", 1.25), (0, 0))
    branches = [("Trains", -1, -1), ("Beach", 1, -1), ("Museums", 1, 0), ("Food", 1, 1), ("Budget", -1, 1)]
    kind = ("ellipse", "rectangle", None)[sheet.rng.integers(3)]
    for text, side, level in [*branches, ("Friends", -1, 0)]:
        words = sheet.words(text)
        reach = hub.size[0] / 2 + words.width / 2 + sheet.about(10 if level else 23)
        place = (side * reach, level * sheet.about(29, 0.1))
        leaf = sheet.node(kind, words, place) if kind else sheet.write(words, place)
        sheet.connect(hub, leaf, bow=-side * level * sheet.about(0.07, 0.6), heads=0)


def table(sheet: Sheet) -> None:
    names = [
        ("Team", "Won", "Lost"),
        *((name, *sheet.rng.integers(0, 14, 2)) for name in ("Owls", "Foxes", "Bees")),
    ]
    cells = [[sheet.words(str(text)) for text in row] for row in names]
    widths = [
        max(words.width for words in column) + sheet.about(10, 0.3) for column in zip(*cells, strict=True)
    ]
    xs = np.cumsum([0, *widths])
    ys = np.arange(len(cells) + 1) * sheet.about(sheet.hand.letter_height * 2.4)
    if sheet.chance(0.6):
        sheet.outline("rectangle", (xs[-1] / 2, ys[-1] / 2), (xs[-1], ys[-1]))
    for y in ys[1:-1] if sheet.chance(0.7) else ys[1:2]:
        sheet.line((0, y), (xs[-1], y))
    for x in xs[1:-1]:
        sheet.line((x, 0), (x, ys[-1]))
    rules = len(sheet.marks)
    places = [(row, column) for row in range(len(cells)) for column in range(len(widths))]
    for row, column in places if sheet.chance(0.7) else sorted(places, key=lambda place: place[1]):
        sheet.write(cells[row][column], (xs[column : column + 2].mean(), ys[row : row + 2].mean()))
    if sheet.chance(0.25):
        sheet.marks = sheet.marks[rules:] + sheet.marks[:rules]


def check_list(sheet: Sheet) -> None:
    height = sheet.hand.letter_height
    title = sheet.write(sheet.words("To do", 1.25), (-height / 2, 0), align=0)
    under = height * 1.1
    sheet.line((title.bounds[0] - 1, under), (title.bounds[2] + 2, under))
    kind = "rectangle" if sheet.chance(0.7) else "ellipse"
    side, spacing = sheet.about(height), sheet.about(height * 2.3, 0.1)
    rows = []
    for row, text in enumerate(("Buy milk", "Call Sam at 5", "Water the plants", "Fix the bike")):
        y = under + spacing * (row + 0.9)
        sheet.outline(kind, (0, y), (side, side))
        rows.append((y, sheet.write(text, (side / 2 + sheet.about(4.5), y), align=0)))
    struck, *done = sheet.rng.permutation(len(rows))[:3]
    for row in done:
        (sheet.tick if sheet.chance(0.8) else sheet.cross)((0, rows[row][0]), side)
    y, item = rows[struck]
    sheet.line((item.bounds[0] - 1.5, y + 1), (item.bounds[2] + 2, y + 0.5))


def chart(sheet: Sheet) -> None:
    days = [sheet.words(day, 0.8) for day in ("Mon", "Tue", "Wed", "Thu")]
    step, height = max(words.width for words in days) + sheet.about(8), sheet.about(52)
    sheet.arrow((0, 0), (0, -height))
    sheet.arrow((0, 0), (step * (len(days) + 0.8), 0))
    sheet.write("Rain (mm)", (0, -height - 7))
    for level in (1, 2, 3):
        y = -level * height / 3.8
        sheet.line((-1.5, y), (1.5, y))
        sheet.write(sheet.words(str(level * 5), 0.8), (-4, y), align=1)
    tops = np.column_stack(
        ((np.arange(len(days)) + 0.8) * step, -sheet.rng.uniform(0.2, 0.85, len(days)) * height)
    )
    for words, (x, _) in zip(days, tops, strict=True):
        sheet.write(words, (x, 6.5))
    if sheet.chance(0.5):
        for x, y in tops:
            left, right = x - step / 4, x + step / 4
            sheet.shape("other", [[(left, 0), (left, y), (right, y), (right, 0)]])
    elif sheet.chance(0.5):
        sheet.shape("line", [curve([(0, -3), *tops])])
    else:
        for top in tops:
            sheet.cross(top, 2.6)
        for start, end in pairwise(tops):
            sheet.line(start, end)


def form(sheet: Sheet) -> None:
    labels = [sheet.words(text) for text in ("Name", "Country")]
    height = sheet.hand.letter_height
    left, width, spacing = (
        max(words.width for words in labels) + 6,
        sheet.about(56),
        sheet.about(height * 3.1, 0.08),
    )
    for row, words in enumerate(labels):
        sheet.write(words, (0, row * spacing), align=0)
        sheet.outline("rectangle", (left + width / 2, row * spacing), (width, height * 2))
    corners = np.array([(-0.55, -0.4), (0.55, -0.4), (0, 0.5)]) * height
    sheet.polygon(np.add(corners, (left + width - height * 1.3, spacing)), "triangle")
    x = height / 2
    for text in ("Email", "Post"):
        sheet.outline("ellipse", (x, 2 * spacing), (height, height))
        x = sheet.write(text, (x + height * 1.2, 2 * spacing), align=0).bounds[2] + sheet.about(14)
    sheet.outline("rectangle", (height / 2, 2.85 * spacing), (height, height))
    sheet.write("Remember me", (height * 1.7, 2.85 * spacing), align=0)
    words = sheet.words("Send")
    sheet.node("rectangle", words, (left + width - words.width / 2 - height, 3.9 * spacing))
