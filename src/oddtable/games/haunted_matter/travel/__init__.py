"""Journeys and minor explorations."""
