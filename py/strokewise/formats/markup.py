"""Text and numbers for the XML that we write."""

import re

from strokewise.ink import Floats

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'

# XML 1.0 cannot hold these characters at all, even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A parser would turn bare line breaks and tabs in an attribute into spaces.
_REFERENCES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)


def escape(text: str) -> str:
    """Text that stays text, both in an element and in a double-quoted attribute."""
    return _FORBIDDEN.sub("\ufffd", text).translate(_REFERENCES)


def path_data(points: Floats, decimals: int = 2) -> str:
    """An SVG path through the points. One point gives a line of no length: with round caps, a dot."""
    pairs = [f"{x:.12g} {y:.12g}" for x, y in points.round(decimals).tolist()]
    return f"M{pairs[0]}L{' '.join(pairs[1:] or pairs)}"
