"""The rules that a table may switch off among its house rules."""
