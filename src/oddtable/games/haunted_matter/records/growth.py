"""Advancement, and the end of a session."""

from typing import Literal

from oddtable.games.haunted_matter.records.base import Period, Record
from oddtable.games.haunted_matter.words import ConditionName, Status

PowerKind = Literal["combat", "non-combat", "lesser", "major"]


class Invention(Record):
    """A power that a player and the GM made up."""

    name: str
    kind: PowerKind
    text: str
    cost: int = 1
    rising: int = 0
    action: bool = False
    rises_per: Literal["scene", "turn", "target", "short-rest"] = "scene"
    needs: tuple[str, ...] = ()
    needs_level: int = 0
    one_per_party: bool = False
    prompt: str = ""
    deed: str = ""
    once_per: Period | None = None
    damage: int = 0
    inflicts: ConditionName | None = None
    heals: int = 0
    dice: int = 0  # for the next roll
    armor: int = 0  # temporary
    allies: bool = False  # its help can go to another
    range: int = 0


class Growth(Record):
    """What a character has bought with development points, and lost for good."""

    inventions: dict[str, Invention] = {}
    immunities: list[Status] = []
    more_upgrades: int = 0  # that may be active at once
    narrative_points: int = 0
    geopolitics_points: int = 0
    dramaturgy: int = 0
    lost_dice: list[str] = []  # a trait for each die, the latest last
    stunted: list[str] = []  # traits that can never be raised again


class Reflection(Record):
    """One character's part in the closing round."""

    character: str
    asks: str = ""  # whom
    done: bool = False


class JournalEntry(Record):
    session: int
    date: str  # the real one, in ISO form
    scribe: str  # a character's id
    signed: str  # their name, which outlasts them
    text: str = ""


class Session(Record):
    """The evening of play."""

    number: int = 1
    closing: list[Reflection] = []  # of the one that has just ended
    journal: list[JournalEntry] = []
