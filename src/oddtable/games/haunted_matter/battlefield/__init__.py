"""The map, what its zones do, and the layer above it."""
