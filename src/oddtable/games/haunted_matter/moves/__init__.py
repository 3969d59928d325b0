"""Moves: things that players choose to do, described in content/moves.toml."""
