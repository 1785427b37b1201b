"""The page's door into Python. `session` holds its state; the other modules hold what it may call."""
