"""Seats, the log, undo, and what each seat may see. No I/O."""
