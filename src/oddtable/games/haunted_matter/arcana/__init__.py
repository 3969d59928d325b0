"""The hundred magical items, and those that a GM invents."""
