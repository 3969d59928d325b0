"""What goes into the API and comes out of it, beyond the views of `table`."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from oddtable.engine.fields import LONGEST
from oddtable.exchange import sheets, tables
from oddtable.games import GAME_IDS
from oddtable.table.menu import ActionView
from oddtable.table.views import EntryView, TableView
from oddtable.web.protocol import LONGEST_SEQ


def told(description: str, **schema: Any) -> Meta:
    """For the OpenAPI document alone. The table checks these itself, and says why in its words."""
    return Meta(description=description, extra_json_schema=schema or None)


# All that `str.strip` takes off. A pattern's \s is not quite the same.
_BLANK = r"\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_MARK = rf"[^\x00{_BLANK}]"
Name = Annotated[
    str,
    told(
        f"From 1 to {LONGEST['text']} characters, without the spaces around them.",
        pattern=rf"^[{_BLANK}]*{_MARK}(?:[^\x00]{{0,{LONGEST['text'] - 2}}}{_MARK})?[{_BLANK}]*$",
    ),
]
GameId = Annotated[str, told("One of the games.", enum=list(GAME_IDS))]
After = Annotated[
    int, told("Start after the entry with this `seq`.", minimum=0, maximum=10**LONGEST_SEQ - 1)
]
LastEventId = Annotated[
    str, told("The `id` of the last event received.", pattern=f"^[0-9]{{0,{LONGEST_SEQ}}}$")
]
Chosen = Annotated[dict[str, Any], told("The arguments chosen so far, as a JSON object.")]
ForeignCharacters = Annotated[
    Any, told("A character's file: oddtable's own, Kettlewright's or Foundry VTT's.")
]
_ID = "^[A-Za-z0-9_-]+$"
PARTS = {
    "table": Annotated[str, told("The table's `id`.", pattern=_ID, **{"not": {"const": "import"}})],
    "character": Annotated[str, told("An id from a seat's `sheets`.", pattern=_ID)],
    "action": Annotated[
        str, told("An action's `name`.", pattern="^[a-z][a-z0-9.-]*$", examples=["note.add"])
    ],
}


class NewTable(Struct, forbid_unknown_fields=True):
    game: GameId
    name: Name


class NewSeat(Struct, forbid_unknown_fields=True):
    name: Name


class NewAction(Struct, forbid_unknown_fields=True):
    id: Annotated[str, told("Any text. The same `id` again gets the first answer.")]
    action: Annotated[str, told("One of those open to the seat.", examples=["character.random"])]
    args: dict[str, Any] = {}
    insist: Annotated[bool, told("Overrule a rule as the GM, or ask the GM to.")] = False


class Health(Struct):
    ok: bool


class ListedTable(Struct):
    id: str
    name: str
    game: str
    played: Annotated[datetime, Meta(tz=True)]


class TableList(Struct):
    tables: list[ListedTable]


class TableKeys(Struct):
    id: str
    gm_key: str
    join_key: str


class Joined(Struct):
    key: str
    seat: str


class SeenTable(TableView):
    id: str


class ActionList(Struct):
    actions: list[ActionView]


class LogPage(Struct):
    entries: list[EntryView]
    more: bool


class TableFile(Struct):
    """`table` and `log` are oddtable's own records."""

    format: Annotated[str, told("What the file holds.", const=tables.KIND)]
    version: int
    table: dict[str, Any]
    log: list[dict[str, Any]]


class CharacterFile(Struct):
    """`character` is oddtable's own record."""

    format: Annotated[str, told("What the file holds.", const=sheets.KIND)]
    version: int
    game: str
    character: dict[str, Any]


class Breach(Struct):
    reason: str
    rule: str


class Error(Struct):
    """Only a 409 that a rule caused has more than `error`."""

    error: str
    allowable: bool | UnsetType = UNSET
    rule: str | UnsetType = UNSET
    breaches: list[Breach] | UnsetType = UNSET
