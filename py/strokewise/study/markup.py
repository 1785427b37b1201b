"""Self-contained HTML reports. Whatever is not `Markup` is escaped, so users' names stay text."""

from argparse import ArgumentTypeError
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from strokewise.formats import atomic_output
from strokewise.study.tables import holds_figures

POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Markup(str):
    """HTML or SVG made by our own code."""


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """`class_` and `stroke_width` stand for class and stroke-width."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_attribute(value)}"' for key, value in attributes.items()
    )
    inner = "".join(child if isinstance(child, Markup) else escape(str(child)) for child in children)
    return Markup(f"<{name}{pairs}>{inner}</{name}>")


def section(title: str, introduction: str, *content: Markup) -> Markup:
    return tag("section", tag("h2", title), tag("p", introduction), *content)


def figure(caption: str, *content: Markup) -> Markup:
    return tag("figure", tag("figcaption", caption), *content)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    body = list(rows)
    if not body:
        return tag("p", "There are none.")
    kinds = [
        "figure" if holds_figures(row[column] for row in body) else "words" for column in range(len(header))
    ]

    def line(name: str, cells: Sequence[object]) -> Markup:
        return tag("tr", *(tag(name, cell, class_=kind) for cell, kind in zip(cells, kinds, strict=True)))

    whole = tag("table", tag("thead", line("th", header)), tag("tbody", *(line("td", row) for row in body)))
    return tag("div", whole, class_="scrolls", tabindex=0)


def report_path(name: str) -> Path:
    """For a command's option. The extension is checked so that a slip cannot write over ink or a model."""
    if not name.lower().endswith((".html", ".htm")):
        raise ArgumentTypeError(f"{name}: the report is HTML, so its name must end in .html")
    return Path(name)


def write_document(path: Path, title: str, *body: Markup) -> None:
    head = Markup(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<style>{Path(__file__).with_name('report.css').read_text(encoding='utf-8')}</style>"
    )
    page = tag("head", head, tag("title", title)), tag("body", tag("main", tag("h1", title), *body))
    with atomic_output(path) as output:
        output.write(f"<!doctype html>\n{tag('html', *page, lang='en')}\n".encode(errors="replace"))


def _attribute(value: object) -> str:
    """A tenth of a unit is finer than any chart is seen at."""
    return f"{value:.1f}" if isinstance(value, float) else escape(str(value))
