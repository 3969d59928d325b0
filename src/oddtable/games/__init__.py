"""The games. Each is a folder here that has a `game.py`; nothing outside names one."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from oddtable.engine.game import Game
from oddtable.errors import unknown

_FOUND = [path.parent.name.replace("_", "-") for path in Path(__file__).parent.glob("*/game.py")]
# The first is the one that a new GM is offered.
GAME_IDS = tuple(sorted(_FOUND, key=lambda id: (id != "haunted-matter", id)))
# Known without loading a game, which is most of the time that the home page would take.
GAME_NAMES = {id: id.replace("-", " ").title().replace(" And ", " and ") for id in GAME_IDS}


@cache
def game_named(id: str) -> Game[Any]:
    if id not in GAME_IDS:
        raise unknown("game", id, GAME_IDS)
    game: Game[Any] = import_module(f"{__name__}.{id.replace('-', '_')}.game").GAME
    return game
