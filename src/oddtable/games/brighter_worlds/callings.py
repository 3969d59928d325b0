"""Callings, which each table fills in from its own copy of the game."""

from copy import copy
from typing import Annotated

from msgspec.structs import replace

from oddtable.engine.explanation import listed
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.errors import NotNow
from oddtable.games.brighter_worlds.foes import KIT
from oddtable.games.brighter_worlds.homebrew_shelves import CALLING_SHELF
from oddtable.games.brighter_worlds.picks import Called, Own, action
from oddtable.games.brighter_worlds.world import Calling, Item, Playing
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.kit import Gear

Carried = Annotated[list[Item], Pick(picks.carried), Label("Copy what they carry")]
Listed = Annotated[list[Gear[Item]], Pick(KIT.items.choices), Label("From the list")]


@action("calling.edit", "Fill in a Calling", rule="calling.design-advice")
def edit_calling(
    play: Playing, calling: Called, details: Annotated[Values, Edit(Calling, "calling")]
) -> None:
    """Its abilities, from your copy of the game. Everyone at this table shares them."""
    own = copy(calling)
    if not (changed := apply_edits(own, details)):
        raise NotNow("Nothing was changed.")
    CALLING_SHELF.use(play.state, calling)
    play.state.callings[own.id] = own
    play.tell(f"{own.name} changed: {', '.join(changed)}.")


@action("calling.add", "Invent a Calling", rule="calling.design-advice")
def add_calling(
    play: Playing, name: Annotated[str, Label("Name")], details: Annotated[Values, Edit(Calling)]
) -> None:
    """A Calling of this table's own."""
    calling = Calling(id=play.new_id("calling"), name=name, **details)
    play.state.callings[calling.id] = calling
    play.tell(f"There is a new Calling: {name}.")


@action("calling.gear", "Set a Calling's starting gear", rule="calling.design-advice")
def set_gear(
    play: Playing,
    calling: Called,
    character: Own | None = None,
    carried: Carried | None = None,
    gear: Listed | None = None,
) -> None:
    """Whoever is made with this Calling from now on starts with what you pick."""
    items = [*(carried or ()), *(each.item for each in gear or ())]
    if not (items or calling.gear):
        raise NotNow("Pick the gear that it starts with.")
    CALLING_SHELF.use(play.state, calling)
    play.state.callings[calling.id] = replace(calling, gear=[replace(i, id="") for i in items])
    names = listed([item.name for item in items]) or "no gear of its own"
    play.tell(f"A new {calling.name} starts with {names}.")
