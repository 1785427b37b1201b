"""Generated ink for tests that go through the recogniser."""

from numpy.random import default_rng

from strokewise.study.sketches import Sheet


def plain(sheet):
    """The ink alone, without what the generator knows of it."""
    page = sheet.page()
    page.symbols = []
    for stroke in page.strokes:
        stroke.label = None
    return page


def two_steps():
    """A box "read", an arrow from it to a box "begin", and a blank ellipse below them."""
    sheet = Sheet(default_rng(0))
    first, second = sheet.node("rectangle", "read", (0, 0)), sheet.node("rectangle", "begin", (90, 0))
    sheet.connect(first, second)
    sheet.outline("ellipse", (45, 60), (40, 24))
    return plain(sheet)


def search_form():
    sheet = Sheet(default_rng(0))
    sheet.write("name", (0, 0))
    sheet.outline("rectangle", (55, 0), (64, 13))
    sheet.node("rectangle", "send", (70, 28))
    return plain(sheet)
