"""What a table can write for itself: foes, items, magic and Callings."""

from typing import Annotated

from oddtable.engine.homebrew import Kind, Part
from oddtable.engine.parameters import Label
from oddtable.engine.statblock import shortened
from oddtable.games.brighter_worlds.foes import KIT
from oddtable.games.brighter_worlds.homebrew_shelves import CALLING_SHELF, MAGIC_SHELF
from oddtable.games.brighter_worlds.intake import INTAKE
from oddtable.games.brighter_worlds.world import Calling, Item, Magic
from oddtable.games.cairn_family import homebrew


class _CallingForm(Calling, kw_only=True):
    name: Annotated[str, Label("Name")]


def _check_calling(calling: Calling) -> None:
    for number, item in enumerate(calling.gear, 1):
        homebrew.check_dice(item, f"gear.{number}")


def _magic_gist(magic: Magic) -> str:
    damage = f", {magic.damage} damage" if magic.damage else ""
    return shortened(f"{magic.kind.capitalize()}{damage}. {magic.text}".strip())


HOMEBREW = (
    homebrew.foes(KIT, INTAKE, without=("xp", "mark")),
    homebrew.items(KIT),
    Kind(
        MAGIC_SHELF,
        "spell",
        Part(Magic),
        _magic_gist,
        "Rituals too. They are in “Add a ready spell or ritual”. Players find those that you show.",
        homebrew.check_dice,
    ),
    Kind(
        CALLING_SHELF,
        "Calling",
        Part(_CallingForm, {"gear": Part(Item, main=("name", "damage"), row="Starting item")}),
        lambda calling: shortened(calling.core) or "No core ability yet",
        "Once one is shown or taken up, anyone can make a character with it.",
        _check_calling,
    ),
)
