"""Labelled ink that our own code draws: for prompts, examples, tests, and pages to train on."""

from collections.abc import Callable

from numpy.random import Generator

from strokewise.ink import Page
from strokewise.study.sketches import examples, thesis
from strokewise.study.sketches.font import Lettering, handwriting
from strokewise.study.sketches.hand import Hand
from strokewise.study.sketches.marks import Mark
from strokewise.study.sketches.sheet import Sheet

__all__ = ["SKETCHES", "Hand", "Lettering", "Mark", "Sheet", "draw", "handwriting"]

SKETCHES: dict[str, Callable[[Sheet], None]] = {
    "circle": thesis.circle,
    "button": thesis.button,
    "text": thesis.text,
    "radio-text": thesis.radio_text,
    "text-radio": thesis.text_radio,
    "combo-box": thesis.combo_box,
    "resistor": thesis.resistor,
    "hexagon": thesis.hexagon,
    "connector": thesis.connector,
    "directed-graph": thesis.directed_graph,
    "cross-out": thesis.cross_out,
    "check-boxes": thesis.check_boxes,
    "musical-notes": thesis.musical_notes,
    "flowchart": examples.flowchart,
    "mind-map": examples.mind_map,
    "table": examples.table,
    "check-list": examples.check_list,
    "chart": examples.chart,
    "form": examples.form,
}


def draw(name: str, rng: Generator, lettering: Lettering | None = None, hand: Hand | None = None) -> Page:
    """One of `SKETCHES`, by a random hand unless one is given."""
    sheet = Sheet(rng, hand or Hand.random(rng), lettering)
    SKETCHES[name](sheet)
    page = sheet.page()
    page.meta = {"diagram": name, "generated": True}
    return page
