"""Characters and foes that come from a file. One action brings them in, so it can be undone."""

from typing import Annotated, Any, Literal

import msgspec

from oddtable.engine.audience import GM, THE_GM
from oddtable.engine.fields import LONGEST, storable
from oddtable.engine.game import Game
from oddtable.engine.parameters import Label
from oddtable.engine.shelf import FOES
from oddtable.engine.soundness import check_record
from oddtable.errors import BadInput, NotYours, Refusal
from oddtable.table.anywhere import ANYWHERE
from oddtable.table.homebrew import MOST_ENTRIES, Brew, kind_named, shelve
from oddtable.table.records import Record
from oddtable.table.table_play import TablePlay

IMPORT = "sheets.import"
MOST_AT_ONCE, MOST_ITEMS, LONGEST_NAME = 50, 200, 2 * LONGEST["text"]


class Arrival(Record):
    """The log keeps these, so this shape is a released format."""

    record: dict[str, Any]  # of the game's character type
    content: dict[str, Any] = {}  # see `OwnContent`
    foe: bool = False
    report: list[str] = []  # what did not carry over from another tool

    @property
    def name(self) -> str:
        return str(self.record.get("name", ""))


@ANYWHERE.add(IMPORT)
def bring_in(
    play: TablePlay,
    arrivals: Annotated[list[Arrival], Label("Who arrives")],
    foes: Annotated[Literal["table", "bestiary", "both"], Label("Foes go to")] = "table",
) -> None:
    """Add characters from a file. A player holds those that they bring."""
    entering = sum(not (each.foe and foes == "bestiary") for each in arrivals)
    if not 0 < len(arrivals) <= MOST_ENTRIES or entering > MOST_AT_ONCE:
        raise BadInput(f"Import from 1 to {MOST_AT_ONCE} at a time, not {len(arrivals)}.")
    portable, brews = play.game.portable, []
    for arrival in arrivals:
        if arrival.foe and not play.viewer.gm:
            raise NotYours("Only the GM can import a foe.")
        record, content = opened(play.game, arrival)
        if not arrival.foe:
            portable.adopt(play, record, content)
            portable.welcome(play, record)
        if arrival.foe and foes != "table":
            brews.append(_for_the_bestiary(play.game, record))
        if arrival.foe and foes != "bestiary":
            record.hidden = True
            portable.welcome_foe(play, record)
        for line in arrival.report:
            play.why(f"{record.name}, as imported: {line}", to=play.viewer.seat)
    if brews:
        shelve(play, brews)
    _check_views(play)


def _for_the_bestiary(game: Game[Any], record: Any) -> Brew:
    kind = kind_named(game, FOES)
    try:
        return Brew(FOES, kind.written(kind.read(kind.holding(record))))
    except BadInput as error:
        raise BadInput(f"{record.name} cannot go in the bestiary. {error}") from None


def check_character(game: Game[Any], record: Any, content: Any, *, foe: bool = False) -> None:
    try:
        check_record(record)
        check_record(content)
        if not all(each.name.strip() for each in (record, *record.items.values())):
            raise BadInput("The character and each item need a name.")
        if len(record.name) > LONGEST_NAME:
            raise BadInput(f"The name may have {LONGEST_NAME} characters at most.")
        if len(record.items) > MOST_ITEMS:
            raise BadInput(f"A character may carry {MOST_ITEMS} items at most.")
        game.portable.check(record, foe=foe)
    except BadInput as error:
        raise BadInput(f"This character cannot be played as it is. {error}") from None


def opened(game: Game[Any], arrival: Arrival) -> tuple[Any, Any]:
    """Checked here too, since any seat can send this action anything."""
    try:
        record = msgspec.convert(arrival.record, game.portable.character)
        content = msgspec.convert(arrival.content, game.portable.own_content)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(f"That is no character of {game.name}: {str(error)[:200]}.") from None
    if not all(map(storable, arrival.report)):
        raise BadInput("The report holds a character that cannot be stored.")
    check_character(game, record, content, foe=arrival.foe)
    return record, content


def _check_views(play: TablePlay) -> None:
    """The last guard: a sheet that could not be shown would shut everyone out of the table."""
    try:
        for viewer in {GM: THE_GM, play.viewer.seat: play.viewer}.values():
            play.game.view(play.state, viewer)
            play.game.offers(play.state, viewer)
    except (Refusal, LookupError, ValueError, ArithmeticError, TypeError) as error:
        raise BadInput(f"This character is damaged, and cannot be shown: {error!r:.120}.") from None
