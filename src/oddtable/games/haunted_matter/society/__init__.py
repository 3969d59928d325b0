"""Settlements, wealth, downtime, reputation, authority and the people of the world."""
