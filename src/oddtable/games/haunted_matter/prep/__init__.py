"""Preparing scenes in secret, and running a fight that is built from the four tables."""
