"""Measures of strokes: the thesis's features, and those of the default divider."""
