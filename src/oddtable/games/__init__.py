"""The games. Each is a folder here that defines `GAME`; nothing outside branches on their names."""

from functools import cache
from importlib import import_module
from typing import Any

from oddtable.engine.game import Game
from oddtable.errors import unknown

GAME_IDS = ("haunted-matter",)


@cache
def game_named(id: str) -> Game[Any]:
    if id not in GAME_IDS:
        raise unknown("game", id, GAME_IDS)
    game: Game[Any] = import_module(f"{__name__}.{id.replace('-', '_')}.game").GAME
    return game
