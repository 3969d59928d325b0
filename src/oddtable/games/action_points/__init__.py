"""Action Points: a hack of Cairn with contested rolls, a turn budget and risky magic."""
