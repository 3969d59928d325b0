"""The registry of requests that work on the table itself rather than on the game's state."""

from oddtable.engine.actions import Actions

REQUESTS = Actions()
