"""A tree drawn as SVG, for the page and for reports.

It is laid out as an outline, one node to a row, so that it stays narrow however many leaves it has.
Lines and words take the colour of the text around them, which suits light and dark alike. A page
may set `--ink-text` and `--ink-shape` to its own colours for the two classes.
"""

from collections.abc import Collection
from html import escape

from strokewise.divide.thesis.tree import Node, Tree, in_order
from strokewise.features.thesis import NUMERIC

ROW = 36
INDENT = 14
BRANCH = 32
"""Room for the word yes or no."""
LABEL_WIDTH = 190
"""Room for the longest name of a feature, in bold."""
CLASS_COLOURS = {"text": "var(--ink-text, #3b82f6)", "shape": "var(--ink-shape, #ef4444)"}
FADED = 0.7


def draw_tree(tree: Tree, path: Collection[int] = ()) -> str:
    """The nodes of `path` are lit. Each node is a group with its number in `data-node`."""
    rows = {number: row for row, number in enumerate(in_order(tree))}
    width, height = _left(max(tree)) + BRANCH + LABEL_WIDTH, ROW * len(rows)
    # Lit nodes come last, so that their lines lie over the rest.
    nodes = "".join(
        f'<g data-node="{number}"{_emphasis(number, path)}>'
        f"{_draw_node(number, tree[number], rows, number in path)}</g>"
        for number in sorted(rows, key=lambda number: number in path)
    )
    summary = f"Classification tree with {len(tree) // 2 + 1} leaves" + (
        ", the stroke's path in bold" if path else ""
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="tree" role="img" aria-label="{escape(summary)}" '
        f'viewBox="0 0 {width} {height}" width="{width}" height="{height}" fill="currentColor" '
        f'font-family="system-ui, sans-serif" font-size="12">{nodes}</svg>'
    )


def _emphasis(number: int, path: Collection[int]) -> str:
    if number in path:
        return ' class="lit" font-weight="600"'
    return f' opacity="{FADED}"' if path else ""


def _left(number: int) -> int:
    return 8 + INDENT * (number.bit_length() - 1)


def _draw_node(number: int, node: Node, rows: dict[int, int], lit: bool) -> str:
    x, y = _left(number), rows[number] * ROW + 13
    parts = []
    if lit:
        parts.append(f'<rect y="{y - 12}" width="100%" height="{ROW - 2}" rx="6" opacity="0.08"/>')
    words = x + 11
    if number > 1:
        elbow = f"M{x - INDENT} {rows[number // 2] * ROW + 17}V{y}H{x - 4}"
        answer = "no" if number % 2 else "yes"
        pen = 'stroke-width="2.5"' if lit else 'stroke-opacity="0.6"'
        parts.append(f'<path d="{elbow}" fill="none" stroke="currentColor" stroke-linejoin="round" {pen}/>')
        parts.append(f'<text x="{words}" y="{y + 4}" font-style="italic" font-weight="400">{answer}:</text>')
        words += BRANCH

    if node.splits:
        title, detail = NUMERIC[node.splits[0].feature].title, f"{node.splits[0].bound}?"
        parts.append(
            f'<circle cx="{x}" cy="{y}" r="3.5" fill="none" stroke="currentColor" stroke-width="1.5"/>'
        )
    else:
        title, detail = (
            node.label.capitalize(),
            f"{1 - node.wrong / node.strokes:.0%} of {node.strokes:,} strokes",
        )
        # Round for text and square for shape, so that colour is not the only sign.
        corners, colour = 6 if node.label == "text" else 1, CLASS_COLOURS[node.label]
        parts.append(f'<rect x="{x - 5}" y="{y - 6}" width="12" height="12" rx="{corners}" fill="{colour}"/>')
    parts.append(f'<text x="{words}" y="{y + 4}">{escape(title)}</text>')
    parts.append(f'<text x="{words}" y="{y + 18}" font-size="11" font-weight="400">{escape(detail)}</text>')
    # Reports refer to nodes by number.
    parts.append(
        f'<text x="98%" y="{y + 18}" text-anchor="end" font-size="10" font-weight="400">{number}</text>'
    )
    return "".join(parts)
