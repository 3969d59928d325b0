"""The book's ready-made clocks, which run by themselves where they can."""
