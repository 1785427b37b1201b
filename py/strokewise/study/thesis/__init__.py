"""The thesis's study on any ink: its table of features, and its two ways to train a divider."""
