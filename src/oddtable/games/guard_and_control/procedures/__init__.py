"""Exploration, travel, downtime and growth: stored state that short actions move on."""
