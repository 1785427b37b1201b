"""Our own drawings of the diagrams in the thesis's table 20 (the first nine) and table 35."""

import numpy as np

from strokewise.study.sketches.paths import curve, rotate
from strokewise.study.sketches.sheet import Sheet


def circle(sheet: Sheet) -> None:
    across = sheet.about(26, 0.5)
    sheet.outline("ellipse", (0, 0), (across, sheet.about(across, 0.07)))


def button(sheet: Sheet) -> None:
    sheet.node("rectangle", "Button", (0, 0))


def text(sheet: Sheet) -> None:
    sheet.write("Hello how are you", (0, 0))


def radio_text(sheet: Sheet) -> None:
    across = sheet.about(sheet.hand.letter_height * 1.15, 0.3)
    sheet.outline("ellipse", (0, 0), (across, sheet.about(across, 0.08)))
    sheet.write("Hello world", (across / 2 + sheet.about(4, 0.5), sheet.rng.normal(0, 0.4)), align=0)


def text_radio(sheet: Sheet) -> None:
    radio_text(sheet)
    sheet.marks.reverse()


def combo_box(sheet: Sheet) -> None:
    width, height = sheet.about(52, 0.3), sheet.about(12, 0.25)
    sheet.outline("rectangle", (0, 0), (width, height))
    corners = np.array([(-0.3, -0.22), (0.3, -0.22), (0, 0.26)]) * sheet.about(height)
    sheet.polygon(np.add(corners, (width / 2 - height * 0.65, 0)), "triangle")


def resistor(sheet: Sheet) -> None:
    peaks = int(sheet.rng.integers(3, 6))
    sheet.zigzag((0, 0), peaks * sheet.about(6, 0.3), sheet.about(9, 0.35), peaks, sheet.about(11, 0.5))


def hexagon(sheet: Sheet) -> None:
    across = sheet.about(30, 0.4)
    sheet.outline("hexagon", (0, 0), (across, sheet.about(across * 0.87, 0.1)))


def connector(sheet: Sheet) -> None:
    size = (sheet.about(22, 0.3), sheet.about(15, 0.3))
    left = sheet.outline("rectangle", (0, 0), size)
    right = sheet.outline("rectangle", (size[0] + sheet.about(22, 0.4), sheet.rng.normal(0, 0.6)), size)
    reach = np.array([size[0] / 2 - sheet.rng.uniform(0, 0.8), 0])
    sheet.line(left.centre + reach, right.centre - reach).details |= {"from": left, "to": right}
    if sheet.chance(0.4):
        sheet.marks[1:] = sheet.marks[:0:-1]


def directed_graph(sheet: Sheet) -> None:
    labels = [sheet.words(letter) for letter in "ABCD"]
    reach = max(words.width for words in labels) + sheet.about(22)
    places = np.array([(-1.2, 0), (0, -0.75), (1.2, 0), (0, 0.75)]) * reach + sheet.rng.normal(0, 1.2, (4, 2))
    a, b, c, d = (sheet.node("ellipse", words, place) for words, place in zip(labels, places, strict=True))
    for start, end in ((a, b), (b, c), (c, d), (d, a), (b, d)):
        sheet.connect(start, end, bow=sheet.rng.normal(0, 0.08) if sheet.chance(0.3) else 0)


def cross_out(sheet: Sheet) -> None:
    word = sheet.write("Shopping", (0, 0))
    reach = np.array([word.size[0] / 2 + sheet.about(2.5, 0.7), sheet.rng.normal(-0.2, 0.4)])
    sheet.line(word.centre - reach, word.centre + reach)


def check_boxes(sheet: Sheet) -> None:
    side = sheet.about(sheet.hand.letter_height * 1.2, 0.2)
    spacing = side + sheet.about(5.5, 0.3)
    for row, name in enumerate(("Apples", "Bread", "Milk")):
        sheet.outline("rectangle", (0, row * spacing), (side, side))
        sheet.write(name, (side / 2 + sheet.about(5), row * spacing), align=0)
    for row in sorted(sheet.rng.permutation(3)[:2]):
        sheet.tick((0, row * spacing), sheet.about(side * 1.1))


def musical_notes(sheet: Sheet) -> None:
    """A crotchet, a quaver, two beamed quavers and a minim."""
    head, stem, step = sheet.about(4.2), sheet.about(14), sheet.about(13)
    tops = []
    for index, pitch in enumerate(sheet.rng.uniform(-2.5, 2.5, 5)):
        centre = np.array([index * step, pitch])
        if index < 4:
            sheet.blob(centre, (head, head * 0.72))
        else:
            sheet.outline("ellipse", centre, (head, head * 0.72))
        foot = np.add(centre, (head / 2, -0.4))
        tops.append(foot + rotate(np.array([0, -stem]), sheet.rng.normal(0.02, 0.02)))
        sheet.shape("other", [[foot, tops[-1]][:: -1 if sheet.chance(0.5) else 1]])
        if index == 1:
            sheet.shape("other", [curve([(0, 0), (1.2, 2.4), (3.6, 4.8), (3.2, 8)]) + tops[1]])
        if index == 3:
            sheet.shape("other", [tops[2:4]])
