"""oddtable runs the rules of tabletop role-playing games, at a live table and on the command line.

Only the names in `__all__` are public. Every subpackage is private, and may change in any release.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
