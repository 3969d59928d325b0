"""Tells what kind of file someone has brought to a table, and makes arrivals of who is in it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from oddtable.engine.dossier import Dossier
from oddtable.engine.game import Game
from oddtable.errors import BadInput
from oddtable.exchange import foundry, kettlewright, sheets
from oddtable.exchange.documents import check_size, in_utf8, kind_of, parse
from oddtable.exchange.texts import decode
from oddtable.games import game_named
from oddtable.table.arrivals import Arrival, check_character
from oddtable.table.formats import plain

MOST_IN_A_FILE = 500
_KINDS = "a character exported by oddtable or Kettlewright, or Cairn actors from Foundry VTT"


class Found(NamedTuple):
    source: str  # the tool that wrote the file
    arrivals: list[Arrival]
    skipped: list[str]  # why each of the file's other entries cannot come


def read_arrivals(data: bytes, game: Game[Any], *, gm: bool) -> Found:
    """An NPC is a foe if the GM brings it, and a hireling if a player does."""
    check_size(data, sheets.LARGEST)
    documents = _documents(decode(data, "This file", sheets.LARGEST))
    if documents and kind_of(documents[0]):
        # Strictly this time: in a file of our own, a stray byte is damage and no other encoding.
        return Found("oddtable", [_own(parse(in_utf8(data)), game)], [])
    if any(map(foundry.is_actor, documents)):
        actors = foundry.standing_actors(documents)
        return _foreign("Foundry VTT", actors, foundry.is_actor, foundry.read_actor, game, gm)
    if any(map(kettlewright.is_character, documents)):
        fits, read = kettlewright.is_character, kettlewright.read_character
        return _foreign("Kettlewright", documents, fits, read, game, gm)
    raise BadInput(f"There is no character in this file. Choose {_KINDS}.")


def _documents(text: str) -> list[Any]:
    """One object, a list of them, or one to a line."""
    lines = [line.strip() for line in text.split("\n")]
    if sum(line.startswith("{") for line in lines) == sum(map(bool, lines)) > 1:
        return [_line(line, number) for number, line in enumerate(lines, 1) if line]
    document = parse(text.encode())
    return document if isinstance(document, list) else [document]


def _line(line: str, number: int) -> Any:
    try:
        return parse(line.encode())
    except BadInput as error:
        raise BadInput(f"Line {number}: {str(error).replace(' in line 1', '')}") from None


def _own(document: Any, game: Game[Any]) -> Arrival:
    packed = sheets.unpack(document)
    if packed.game != game.id:
        raise BadInput(
            f"{packed.character.name} is a character of {game_named(packed.game).name},"
            f" and this table plays {game.name}."
        )
    return Arrival(plain(packed.character), plain(packed.content))


def _foreign(
    source: str,
    documents: list[Any],
    fits: Callable[[Any], bool],
    read: Callable[[Any], Dossier],
    game: Game[Any],
    gm: bool,
) -> Found:
    if len(documents) > MOST_IN_A_FILE:
        raise BadInput(f"This file has {len(documents):,} entries, and may have {MOST_IN_A_FILE}.")
    found = Found(source, [], [])
    for number, document in enumerate(documents, 1):
        try:
            if not fits(document):
                raise BadInput(f"Entry {number} is no character of {source}.")
            found.arrivals.append(_naturalized(read(document), game, gm))
        except BadInput as error:
            found.skipped.append(str(error))
    if not found.arrivals:
        raise BadInput(found.skipped[0] if found.skipped else "Every actor in it was deleted.")
    return found


def _naturalized(dossier: Dossier, game: Game[Any], gm: bool) -> Arrival:
    foe = dossier.npc and gm
    record, content, remarks = game.portable.naturalize(dossier, foe=foe)
    check_character(game, record, content, foe=foe)
    return Arrival(plain(record), plain(content), foe, list(dict.fromkeys(remarks)))
