"""What makes one enemy unlike another: groups, traits, powers and the bestiary."""
