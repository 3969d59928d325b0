"""The cheat sheet, an older edition. This package holds all that it does differently."""
