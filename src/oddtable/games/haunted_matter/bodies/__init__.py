"""Summons, copies and shapeshifting."""
