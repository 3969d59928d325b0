"""A fight written down as TOML: two sides, each of stat lines and exported sheets."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from oddtable.analysis.forecast.matchup import MOST_FIGHTERS, Matchup, match, orders_for
from oddtable.engine.autoplay import Autoplay
from oddtable.engine.game import Game
from oddtable.engine.quick import read_house_rules
from oddtable.errors import BadInput, Refusal, unknown
from oddtable.exchange import sheets
from oddtable.exchange.documents import check_size, in_utf8, parse
from oddtable.exchange.statblocks import read_line
from oddtable.exchange.texts import decode
from oddtable.games import game_named

LARGEST = 256 * 2**10
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_COUNT_AFTER = re.compile(r"(.+) \(?[x×] ?([0-9]{1,4})\)?")
_HEAD_COUNT = re.compile(r"(?:\d*d)?\d+ ")
_WHERE = re.compile(r"(.*) - at `\$\.(.*)`")


class _Tactics(Struct, forbid_unknown_fields=True):
    party: str = ""
    foes: str = ""


class _File(Struct, forbid_unknown_fields=True):
    game: str
    party: list[str] | str
    foes: list[str] | str
    first: str = ""
    morale: bool = True
    tactics: _Tactics | str = ""  # a single name is the party's
    round_limit: int = 50
    house_rules: dict[str, Any] = {}


class Written(NamedTuple):
    matchup: Matchup
    remarks: list[str]  # what had to be filled in or left out, as the sides were read


def read_forecast(data: bytes, name: str, folder: Path) -> Written:
    """Sheets are looked for in `folder`."""
    # As copied from a web page or a chat. A fence leaves its line, so that errors count right.
    text = _FENCE.sub("", decode(data, name, LARGEST).replace("\N{NO-BREAK SPACE}", " "))
    try:
        return from_settings(tomllib.loads(text), folder)
    except tomllib.TOMLDecodeError as error:
        curly = ' Use straight quotes: ".' if re.search("[=[,]\\s*[“”„]", text) else ""
        raise BadInput(f"{name} is not valid TOML: {error}.{curly}") from None
    except (RecursionError, ValueError):
        raise BadInput(f"{name} is nested too deep, or holds too long a number.") from None
    except Refusal as refusal:
        raise BadInput(f"{name}: {refusal}") from None


def from_settings(settings: Mapping[str, Any], folder: Path) -> Written:
    file = _shaped(settings)
    game = game_named(_id(file.game))
    tactics = _Tactics(file.tactics) if isinstance(file.tactics, str) else file.tactics
    orders = orders_for(
        game.id,
        _id(tactics.party),
        _id(tactics.foes),
        first=_side(file.first),
        morale=file.morale,
        most_rounds=file.round_limit,
    )
    rules = {name: str(value) for name, value in file.house_rules.items()}
    world = game.state(house_rules=read_house_rules(game.house_rules, rules))
    play, remarks = Autoplay(world, Random(0), heard=False), []
    for side, entries in (("party", file.party), ("foes", file.foes)):
        lines = entries.splitlines() if isinstance(entries, str) else entries
        if not (lines := [each.strip() for each in lines if each.strip()]):
            raise BadInput(f"{side} is empty. List stat lines, or the paths of exported sheets.")
        room = MOST_FIGHTERS
        for place, entry in enumerate(lines, 1):
            try:
                if entry.lower().endswith(".json"):
                    packed = _sheet_at(folder / entry.replace("\\", "/"), game)
                    if side == "party":
                        _check_room(1, room)
                        game.portable.adopt(play, packed.character, packed.content)
                        play.do(game.portable.welcome, packed.character)
                        room -= 1
                        continue
                    entry = game.intake.line(packed.character)
                    remarks.append(f"As a foe, a sheet counts for its stat line: {entry}")
                room -= _admit(play, game, side, entry, room, remarks)
            except Refusal as refusal:
                raise BadInput(f"{side}, entry {place} ({entry[:40]!r}): {refusal}") from None
    return Written(match(game.id, world, orders), list(dict.fromkeys(remarks)))


def _shaped(settings: Mapping[str, Any]) -> _File:
    for key in settings:
        if key not in _File.__struct_fields__:
            raise unknown("setting called", key, _File.__struct_fields__)
    tactics = settings.get("tactics")
    for key in tactics if isinstance(tactics, dict) else ():
        if key not in _Tactics.__struct_fields__:
            raise unknown("side with tactics called", key, _Tactics.__struct_fields__)
    for key in ("game", "party", "foes"):
        if key not in settings:
            raise BadInput(f"{key} is missing. A forecast needs game, party and foes.")
    try:
        return msgspec.convert(settings, _File)
    except msgspec.ValidationError as error:
        found = _WHERE.fullmatch(str(error))
        raise BadInput(f"{found[2]}: {found[1]}." if found else f"{error}.") from None


def _id(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def _side(name: str) -> Literal["party", "foes", ""]:
    match _id(name):
        case "party":
            return "party"
        case "foes":
            return "foes"
        case "":
            return ""
    raise unknown("side to go first called", name, ("party", "foes"))


def _admit(
    play: Autoplay[Any], game: Game[Any], side: str, line: str, room: int, remarks: list[str]
) -> int:
    block = read_line(line)
    if block.count == 1 and (counted := _COUNT_AFTER.fullmatch(block.name)):
        block.name, block.count = counted[1], int(counted[2])
    elif _HEAD_COUNT.match(block.name):
        remarks.append(f"{block.name}: This is one fighter. For several, write 3x before the name.")
    _check_room(block.count, room)
    record, said = (game.intake.character if side == "party" else game.intake.foe)(block)
    remarks += [f"{block.name}: {each}" for each in said]
    for number in range(1, block.count + 1):
        if side == "party":
            record.name = f"{block.name} {number}" if block.count > 1 else record.name
            play.do(game.portable.welcome, record)
        else:
            play.do(game.portable.welcome_foe, record)
    return block.count


def _sheet_at(path: Path, game: Game[Any]) -> sheets.Packed:
    try:
        if not path.is_file():
            raise BadInput(f"There is no file {str(path)!r}.")
        with path.open("rb") as file:
            data = file.read(sheets.LARGEST + 1)
    except OSError as error:
        raise BadInput(f"It cannot be read: {error.strerror}.") from None
    check_size(data, sheets.LARGEST)
    packed = sheets.unpack(parse(in_utf8(data)))
    if packed.game != game.id:
        raise BadInput(f"That is a sheet for {game_named(packed.game).name}, not {game.name}.")
    return packed


def _check_room(count: int, room: int) -> None:
    if count < 1:
        raise BadInput("A count must be 1 or more.")
    if count > room:
        raise BadInput(f"A side may have {MOST_FIGHTERS} fighters at most.")
