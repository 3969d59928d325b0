"""Homebrew as a file: the games' own TOML entries, with a section for each kind."""

import re
import tomllib
from contextlib import suppress
from typing import Any

import tomli_w

from oddtable.engine.explanation import count
from oddtable.engine.game import Game
from oddtable.engine.homebrew import Kind, Misfit
from oddtable.engine.portable import MADE_AT_A_TABLE
from oddtable.engine.random_tables import TABLES
from oddtable.errors import BadInput
from oddtable.exchange.texts import decode
from oddtable.games import GAME_IDS, game_named
from oddtable.table.homebrew import MOST_ENTRIES, Brew, check_id, id_for, kind_named, kinds_of

VERSION = 1
LARGEST, MOST_FAULTS = 2**20, 10
_HEADER = ("game", "version", "name", "credit")
# What copying from a chat or a web page leaves behind.
_FENCED = re.compile(r"```\w*\n(.*\n)```", re.DOTALL)
_ODD_SPACES = re.compile("[\u00a0\u2007\u202f]")
_LONG_KEY = re.compile(
    r"""^[ \t\[]*(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){30}""", re.M
)


class BadPack(BadInput):
    """Several faults at once, so that mending a pack takes one go."""

    def __init__(self, faults: list[str]) -> None:
        more = len(faults) - MOST_FAULTS
        self.faults = faults[:MOST_FAULTS] + [f"And {count(more, 'more fault')}."] * (more > 0)
        super().__init__(" ".join(self.faults))


def write_pack(game: Game[Any], state: Any, section: str = "") -> bytes:
    """All of a table's homebrew, or one kind."""
    pack: dict[str, Any] = {"game": game.id, "version": VERSION}
    for kind in [kind_named(game, section)] if section else kinds_of(game).values():
        own = kind.shelf.own(state)
        taken = {*own, *kind.shelf.book}
        for id, entry in own.items():
            if MADE_AT_A_TABLE.fullmatch(id):  # another table may come to make the same one
                taken.add(id := id_for(entry.name, taken))
            pack.setdefault(kind.section, {})[id] = kind.written(entry)
    return tomli_w.dumps(pack, multiline_strings=True).encode()


def read_pack(data: bytes, name: str, game: Game[Any]) -> list[Brew]:
    name = name[:100] or "The pack"
    sections = _sections(_parsed(decode(data, name, LARGEST), name), name, game)
    total = sum(len(entries) for _, entries in sections)
    if not 0 < total <= MOST_ENTRIES:
        raise BadInput(f"{name} has {total:,} entries. A pack has from 1 to {MOST_ENTRIES:,}.")
    brews, faults = [], []
    for kind, entries in sections:
        for id, fields in entries.items():
            try:
                check_id(id)
                brews.append(Brew(kind.section, kind.written(kind.read(fields)), id))
            except Misfit as misfit:
                field = f", field {misfit.place!r}" if misfit.place else ""
                faults.append(f"{name}, {kind.one} {id[:60]!r}{field}: {misfit}")
    if faults:
        raise BadPack(faults)
    return brews


def _parsed(text: str, name: str) -> dict[str, Any]:
    if fenced := _FENCED.fullmatch(text.strip()):
        text = f"\n{fenced[1]}"
    too_deep = BadInput(f"{name} is nested far deeper than any pack.")
    if _LONG_KEY.search(text):  # the parser's work grows with the square of a key's parts
        raise too_deep
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(_ODD_SPACES.sub(" ", text))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadInput(f"{name} is not valid TOML: {error!s:.200}.{_advice(text, error)}") from None


def _advice(text: str, error: ValueError) -> str:
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1].strip() if at else ""
    advice = f" The line reads: {line[:100]}" if line else ""
    if text.lstrip().startswith("{"):
        return " For a JSON bestiary, use “Paste stat blocks”."
    if re.search("= *[“”„‘’]", line):
        return f' Use straight quotes, "like these".{advice}'
    return advice


def _sections(
    pack: dict[str, Any], name: str, game: Game[Any]
) -> list[tuple[Kind[Any], dict[str, Any]]]:
    header = {key: pack.pop(key) for key in _HEADER if not isinstance(pack.get(key, {}), dict)}
    _check_header(header, name, game, only_tables=pack.keys() == {TABLES.section})
    kinds = kinds_of(game)
    if pack and not pack.keys() & kinds.keys() and (kind := _likely_kind(pack, game)):
        return [(kind, pack)]
    sections = []
    for section, entries in pack.items():
        try:
            kind = kind_named(game, section)
        except BadInput as error:
            raise BadInput(f"{name}, section {section[:60]!r}: {error}") from None
        if not isinstance(entries, dict):
            raise BadInput(
                f"{name}, section {section!r}: start each entry like [{section}.its-id]."
            )
        sections.append((kind, entries))
    return sections


def _check_header(header: dict[str, Any], name: str, game: Game[Any], only_tables: bool) -> None:
    version, id = header.get("version", VERSION), header.get("game", game.id)
    version = VERSION if str(version) in ("1", "1.0") else version
    if type(version) is not int or version < 1:
        raise BadInput(f"{name}, field 'version': it is that of the format, which is {VERSION}.")
    if version > VERSION:
        raise BadInput(f"A newer oddtable wrote {name}. Upgrade to load it.")
    if id not in GAME_IDS:
        raise BadInput(f"{name}, field 'game': it must be one of {', '.join(GAME_IDS)}.")
    if id != game.id and not only_tables:
        raise BadInput(f"{name} is for {game_named(id).name}, and this table plays {game.name}.")


def _likely_kind(entries: dict[str, Any], game: Game[Any]) -> Kind[Any] | None:
    """A file of the game's own has one kind and no section, so its fields must tell."""
    fields = {field for each in entries.values() if isinstance(each, dict) for field in each}
    fits = [
        (len(fields & {*kind.part.parameters, *kind.part.parts}), kind)
        for kind in kinds_of(game).values()
    ]
    best = [kind for score, kind in fits if score == max(score for score, _ in fits)]
    return best[0] if len(best) == 1 else None
