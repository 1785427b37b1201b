"""The characters that a new reader is trained to tell apart. A model file names its own."""

import string

UNREADABLE = "\N{REPLACEMENT CHARACTER}"
"""What the network writes for another script, a drawing, a scribble or writing on its side."""

AS_TYPED = {"≤": "<=", "≥": ">=", "√": "sqrt(", "Δ": "delta"}
"""Signs that are given as a person would type them."""

ALPHABET = (
    f" {string.digits}{string.ascii_letters}!\"#$%&'()*+,-./:;<=>?@[\\]^_{{|}}{''.join(AS_TYPED)}{UNREADABLE}"
)
