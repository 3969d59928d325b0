"""What `import oddtable` offers. Programs take these names from there: see docs/python-api.md."""
