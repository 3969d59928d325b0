"""The procedures' tables, loaded once."""

from oddtable.engine.audience import ALL
from oddtable.engine.content import load
from oddtable.games.cairn_family.records import Record
from oddtable.games.guard_and_control.procedures.records import Season, Terrain, Trouble
from oddtable.games.guard_and_control.world import Playing


class Upheaval(Record, kw_only=True):
    name: str
    conditions: list[Trouble] = []


class Tables(Record, kw_only=True):
    bad_weather: list[str]
    activities: list[str]
    complications: list[str]
    shifts: list[str]
    questions: list[str]
    bingo: list[str]
    upheavals: list[Upheaval]
    weather: dict[Season, list[str]]
    herbs: dict[str, str]
    threats: dict[str, list[Terrain]]  # an empty list is any terrain


TABLES = load(__package__.rpartition(".")[0], "procedures.toml", Tables)


def draw(play: Playing, title: str, size: int, to: str = ALL) -> int:
    """The index of one row of a table whose rows are equally likely."""
    return play.die("table", None, title, size, to) - 1 if size > 1 else 0
