"""The HTML pages. Their routes are private."""
