"""Spells, scrolls, and what comes of using magic."""
