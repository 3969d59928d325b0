"""One character as a file. Its shape is a released format, as are the games' records in it."""

from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from oddtable.engine.audience import THE_GM, Viewer
from oddtable.engine.game import Game
from oddtable.engine.portable import OwnContent, with_neutral_ids
from oddtable.exchange.documents import check_kind, check_size, in_utf8, parse, shaped
from oddtable.games import game_named
from oddtable.table.arrivals import check_character

KIND, VERSION = "oddtable-character", 1
LARGEST = 4 * 2**20


class _File(Struct, forbid_unknown_fields=True, omit_defaults=True):
    format: str
    version: int
    game: str
    character: Any
    content: Any = None


class Packed(NamedTuple):
    game: str
    character: Any  # the game's own record
    content: OwnContent


def write_sheet(game: Game[Any], world: Any, sheet: Any, viewer: Viewer = THE_GM) -> bytes:
    """With only what `viewer` may know of it."""
    portable = game.portable
    character, content = portable.pack(world, sheet, viewer), portable.gather(world, sheet)
    character, content = with_neutral_ids((character, content))
    file = _File(KIND, VERSION, game.id, character, msgspec.to_builtins(content) or None)
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def read_sheet(data: bytes) -> tuple[str, Any]:
    """The game's id, and a record that is fit for its `portable.welcome`."""
    check_size(data, LARGEST)
    return unpack(parse(in_utf8(data)))[:2]


def unpack(document: Any) -> Packed:
    check_kind(document, KIND, VERSION)
    file = shaped(document, _File)
    game = game_named(file.game)
    character = shaped(file.character, game.portable.character, "$.character")
    content = shaped(file.content or {}, game.portable.own_content, "$.content")
    check_character(game, character, content)
    return Packed(game.id, character, content)
