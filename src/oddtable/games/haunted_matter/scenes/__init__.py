"""The scenes that everyone plays together."""
