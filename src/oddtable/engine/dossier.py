"""A Cairn character or creature as another tool keeps it, in no game's terms."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from oddtable.engine.statblock import StatBlock


class Belonging(Struct, kw_only=True):
    name: str
    size: Literal["petty", "ordinary", "bulky"] = "ordinary"
    damage: str = ""  # as Cairn prints it, where `d6+d6` is the higher of two
    blast: bool = False
    armor: int = 0
    equipped: bool = False
    uses: int = 0
    price: int = 0
    notes: list[str] = []


class Container(Struct):
    name: str
    slots: int
    things: list[Belonging] = []


class Dossier(Struct, kw_only=True):
    block: StatBlock  # its name, notes and maximum numbers; its attacks are among `things`
    now: dict[str, int] = {}  # HP, STR, DEX and WIL as they stand
    npc: bool = False
    background: str = ""
    coins: int = 0
    fatigue: int = 0
    panicked: bool = False
    things: list[Belonging] = []
    containers: list[Container] = []
    remarks: list[str] = []  # on what the reader could not carry over

    def set_number(self, name: str, now: int | None, most: int | None) -> None:
        """Whichever of the two is given stands for both."""
        given = [max(each, 0) for each in (now, most) if each is not None]
        if not given:
            return
        self.now[name] = given[0]
        if name == "HP":
            self.block.hp = max(given)
        else:
            self.block.scores[name] = max(given)

    def note_deprived(self) -> None:
        self.block.notes.append("Was deprived when imported.")
        self.remarks.append("It was deprived, and the file does not say of what. That is a note.")


class Naturalized(NamedTuple):
    """A dossier in one game's terms."""

    record: Any
    content: Any  # of the game's `own_content` type
    remarks: list[str]
