"""What a seat sees, built up from the fields that it may see."""
