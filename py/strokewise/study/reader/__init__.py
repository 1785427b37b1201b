"""Train and measure the handwriting reader."""
