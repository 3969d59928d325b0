"""Haunted Matter, by Wiktor "Rush" Ruszkiewicz. See content/TERMS.md."""
