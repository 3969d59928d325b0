"""Actions, questions, labelled modifiers, content and settings. Knows no game."""
