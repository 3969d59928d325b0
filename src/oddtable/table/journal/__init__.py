"""The log as a journal: evenings of play, their recaps, search, and Markdown."""
