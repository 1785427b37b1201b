"""From divided ink to a diagram: symbols, connectors, labels, and their clean geometry."""

from strokewise.diagram.domains import DOMAINS
from strokewise.diagram.recognition import recognise, recognise_steps, tidy, tidy_steps

__all__ = ["DOMAINS", "recognise", "recognise_steps", "tidy", "tidy_steps"]
