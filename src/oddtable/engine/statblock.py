"""A creature as some text prints it, and how a game takes one in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from oddtable.engine.fields import LONGEST
from oddtable.engine.parameters import labelled_fields

R = TypeVar("R")
Pool = Literal["HP", "Grit", "Guard"]
NAMELESS = "Unnamed"


class Attack(Struct, frozen=True, omit_defaults=True):
    name: str  # empty if the text gives none
    damage: str  # dice such as `d6`, `d6+d6` or `d10+1`, or a fixed amount such as `3`
    tags: tuple[str, ...] = ()  # any of blast, bulky and ranged
    note: str = ""  # whatever else its brackets say

    @property
    def rolled(self) -> bool:
        return "d" in self.damage

    def __str__(self) -> str:
        damage = self.damage if self.rolled else f"{self.damage} damage"
        return f"{self.name} ({', '.join(filter(None, (damage, *self.tags, self.note)))})".strip()


class StatBlock(Struct, kw_only=True):
    """What a text says, in no game's terms. Nothing here is a default."""

    name: str = NAMELESS
    kind: str = ""  # what stands between the name and the numbers, such as "mighty monster"
    count: int = 1  # the 3 of `3x Wolf`
    hp: int | None = None
    pool: Pool = "HP"  # what the text calls that number
    armor: int = 0
    # By STR, DEX, WIL, CTRL, CHA or AP: a number, or a die such as `d8`.
    scores: dict[str, int | str] = {}
    attacks: list[Attack] = []  # of the stat line, in order
    detachment: bool = False
    critical: str = ""  # what its Critical or Direct Damage does; also among the notes
    notes: list[str] = []  # the rest of the stat line, such as `Powers: …`, then the lines below
    abilities: list[Attack] = []  # notes that deal damage, which could be offered as attacks
    unread: list[str] = []  # parts of the stat line that were not understood; also among the notes
    guesses: list[str] = []  # sentences on where the reader had to choose
    source: str = ""  # the lines that it was read from
    line: int = 0  # of its stat line in the whole text, from 1

    @property
    def third(self) -> str:
        """Its name for the score that Cairn calls WIL."""
        return next((name for name in ("WIL", "CTRL", "CHA") if name in self.scores), "WIL")

    @property
    def doubts(self) -> list[str]:
        """All that someone should check."""
        unread = [f"Not understood, and kept as a note: “{part}”." for part in self.unread]
        return self.guesses + unread


class Converted(NamedTuple, Generic[R]):
    record: R  # neither it nor its items have ids until it enters a table
    remarks: list[str]  # the reader's doubts, then each default filled in and each thing left out


@dataclass(frozen=True)
class Intake:
    """A block that makes no sense in the game is `BadInput`."""

    foe: Callable[[StatBlock], Converted[Any]]
    character: Callable[[StatBlock], Converted[Any]]
    line: Callable[[Any], str]  # the game's own stat line, which reads back to the same numbers


def shortened(text: str, most: int = LONGEST["text"]) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def keep_in_bounds(record: object, remarks: list[str]) -> None:
    """Make a record's labelled fields fit its own edit form, and say what that changed."""
    for part in labelled_fields(type(record)):
        value, label = getattr(record, part.name), part.label
        if part.kind == "number" and not label.low <= value <= label.high:
            setattr(record, part.name, fitted := min(max(value, label.low), label.high))
            if not part.name.startswith("max_"):
                remarks.append(f"{label.text} {value} is out of range, and becomes {fitted}.")
        elif part.kind in LONGEST and len(value) > (most := LONGEST[part.kind]):
            setattr(record, part.name, shortened(value, most))
            remarks.append(f"{label.text}: cut to {most:,} characters.")
