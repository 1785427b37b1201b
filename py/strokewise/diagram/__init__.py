"""From divided ink to a diagram: symbols, connectors, labels, and their clean geometry."""
