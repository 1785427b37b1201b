"""A PowerPoint deck of native shapes and attached connectors, with a slide for each diagram."""

from strokewise.export.artwork import Artwork
from strokewise.export.pptx.package import pack
from strokewise.export.pptx.slide import draw_slide


def write(artworks: list[Artwork]) -> bytes:
    return pack([draw_slide(art) for art in artworks])
