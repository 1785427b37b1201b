"""Training and measuring the diagram recogniser."""
