"""What characters find, make, drink and put to use."""
