"""Training and measuring the default divider."""
