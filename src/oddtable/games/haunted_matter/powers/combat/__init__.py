"""The combat powers, by theme."""
