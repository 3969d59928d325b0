"""Gear packs and Supply, and the bookkeeping that the family shares."""

from typing import Annotated, Literal

from oddtable.engine.common import declare_house_rules
from oddtable.engine.parameters import Label, Pick
from oddtable.errors import NotNow
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.gear import declare_gear
from oddtable.games.cairn_family.kit import Kit, stow
from oddtable.games.cairn_family.roster import declare_clearing, declare_roster
from oddtable.games.guard_and_control.intake import INTAKE
from oddtable.games.guard_and_control.morale import check_morale
from oddtable.games.guard_and_control.picks import ACTIONS, Own, action
from oddtable.games.guard_and_control.tables import BESTIARY, GEAR
from oddtable.games.guard_and_control.vitals import consumable, keep_in_range, settle, spend
from oddtable.games.guard_and_control.world import (
    PER_SLOT,
    Creature,
    HouseRules,
    Item,
    Playing,
    World,
)


def _settle(play: Playing, creature: Creature) -> None:
    settle(play, creature)
    if creature.is_foe:
        play.then(check_morale)


def _arrive(play: Playing, foe: Creature) -> None:
    keep_in_range(foe)
    if foe.detachment:
        play.tell(f"{foe.name} fights as a detachment.", "detachment.form")


def _depart(play: Playing, creature: Creature) -> None:
    tidy(play.state)


def tidy(world: World) -> None:
    for creature in world.creatures:
        keep_in_range(creature)
    world.declared = {id: each for id, each in world.declared.items() if world.creature(id)}
    if not world.foes:
        world.morale = {}


KIT = Kit(ACTIONS, Creature, Item, GEAR, BESTIARY, _settle, _arrive, _depart)
declare_gear(KIT)
declare_roster(KIT, INTAKE.line)
declare_clearing(KIT)
declare_house_rules(ACTIONS, HouseRules, KIT.settle_all)


def refillable(item: Item) -> bool:
    per_slot = PER_SLOT[item.packing]
    return bool(per_slot and item.uses % per_slot) and item.kind != "supply"


def _packs(scope: picks.Anywhere) -> list[Item]:
    return [item for item in picks.carried(scope) if item.pack]


def _part_used(scope: picks.Anywhere) -> list[Item]:
    return [item for item in picks.carried(scope) if refillable(item)]


@action("item.unpack", "Take something from a gear pack", rule="inventory.gear-pack-reveal")
def unpack(
    play: Playing,
    character: Own,
    pack: Annotated[Item, Pick(_packs), Label("Pack")],
    name: Annotated[str, Label("What it held all along")],
    packing: Literal["single", "bundle", "stack"] = "single",
    weapon: Annotated[bool, Label("It is only a weapon", rare=True)] = False,
) -> None:
    """One of the pack's slots becomes something that its trade would carry."""
    rule = "inventory.gear-pack-reveal"
    if weapon:
        play.forbid("A gear pack holds nothing that is only a weapon.", rule)
    pack.pack -= 1
    if not pack.pack:
        del character.items[pack.id]
    stow(
        play,
        character,
        Item(name=name, packing=packing, uses=PER_SLOT[packing], damage="d6" * weapon),
    )
    play.tell(f"{character.name} takes {name} from the {pack.name}.", rule)
    play.why(f"{pack.pack} of its slots are left", "inventory.gear-pack")
    settle(play, character)


@action("item.refill", "Refill from Supply", rule="inventory.supply")
def refill(
    play: Playing, character: Own, item: Annotated[Item, Pick(_part_used), Label("Item")]
) -> None:
    """A tenth of Supply tops up a bundle or stack that is still carried."""
    if not (supply := consumable(character, "supply")):
        raise NotNow(f"{character.name} has no Supply.")
    item.uses += 1
    play.tell(f"{character.name} refills {item.name} to {item.uses}.", "inventory.supply")
    spend(play, character, supply, "inventory.supply")
