"""Development points, what they buy, and the end of a session."""
