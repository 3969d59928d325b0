"""Brighter Worlds, by David Lombardo: step dice, Grit and Eulogies."""
