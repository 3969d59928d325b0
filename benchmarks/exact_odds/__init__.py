"""Exact odds beside icepool and dyce: `python -m benchmarks.exact_odds [WORDS]`."""
