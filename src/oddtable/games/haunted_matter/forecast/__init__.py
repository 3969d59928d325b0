"""Fights that play themselves. These modules only choose, and the table's actions do the rest."""
