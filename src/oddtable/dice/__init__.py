"""Where faces come from, and exact distributions. Knows no game."""
