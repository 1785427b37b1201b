"""Strokewise: tells writing from drawing in pen ink, and turns sketches into diagrams."""
