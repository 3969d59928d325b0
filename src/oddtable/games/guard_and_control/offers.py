"""The buttons worth showing just now. Everything else is left to the search box."""

from collections.abc import Iterator

from oddtable.engine.audience import Viewer
from oddtable.engine.game import Offer
from oddtable.games.guard_and_control.fight import side_acting
from oddtable.games.guard_and_control.gambits import FREE_MOVE
from oddtable.games.guard_and_control.procedures.picks import IN_TOWN
from oddtable.games.guard_and_control.scars import mendable
from oddtable.games.guard_and_control.turns import due, is_stunned
from oddtable.games.guard_and_control.world import Creature, World

PRICES = {"agony": "Act in agony (d6 damage)", "enervation": "Act enervated (−1 max Guard)"}


def offers(world: World, viewer: Viewer) -> list[Offer]:
    found = list(_for_the_sides(world, viewer))
    for creature in (*world.characters.values(), *world.revealed):
        if viewer.holds(creature):
            found += [*_on_a_turn(world, creature), *_at_any_time(world, creature, viewer)]
    return found


def _for_the_sides(world: World, viewer: Viewer) -> Iterator[Offer]:
    for side, members in (("party", world.characters), ("foes", world.foes)):
        whose = "party's" if side == "party" else "foes'"
        declared = [each for each in members.values() if each.id in world.declared]
        if any(map(viewer.holds, declared)) and (viewer.gm or not world.fight):
            yield Offer(f"Roll the {whose} attacks", "side.roll", {"side": side})
        elif viewer.gm and side == side_acting(world):
            yield Offer(f"End the {whose} turn", "side.roll", {"side": side})
    if viewer.gm and world.fight and world.fight.phase == "initiative":
        yield Offer("Skip initiative", "turn.next")


def _on_a_turn(world: World, creature: Creature) -> Iterator[Offer]:
    who, id = {"creature": creature.id}, creature.id
    is_due = creature in due(world)
    if world.enemies and (is_due or FREE_MOVE in creature.conditions):
        yield Offer("Move", "move", who | ({"foe": id} if creature.is_foe else {}), id, form=True)
    if not is_due:
        return
    if is_stunned(world, creature) and creature.is_pc:
        for price, label in PRICES.items():
            if getattr(world.house_rules, price):
                yield Offer(label, "condition.defy", {"character": id, "price": price}, id)
    yield Offer("Maneuver", "maneuver", who, id, form=True)
    yield Offer("Retreat", "retreat", who, id, form=True)
    yield Offer("No attack", "turn.pass", who, id)


def _at_any_time(world: World, creature: Creature, viewer: Viewer) -> Iterator[Offer]:
    id = creature.id
    if not creature.alive:
        heirs = [each for each in world.party if each.is_pc and each.holder == creature.holder]
        if creature.is_pc and not (creature.holder and heirs):
            yield Offer("Bring in a new character", "character.replace", {"fallen": id}, id)
        return
    if viewer.gm and creature.state == "critical":
        yield Offer("Give first aid", "stabilize", {"patient": id}, id)
    for ally in world.party if creature.standing and not viewer.gm else ():
        if ally.state == "critical":
            yield Offer(f"Give {ally.name} first aid", "stabilize", {"patient": ally.id}, id)
    for condition in creature.conditions.values():
        if not (condition.since and world.fight):
            args = {"creature": id, "condition": condition.id}
            yield Offer(f"No longer {condition.id}", "condition.remove", args, id)
    if viewer.gm and creature.suffers("burning") and not world.fight:
        yield Offer("Burn for a round", "time.pass", {"unit": "round"}, id)
    if creature.career.rerolls and not viewer.gm and IN_TOWN.holds(world):
        yield Offer("Reroll Guard", "growth.guard", {"character": id}, id)
    for scar in mendable(creature):
        yield Offer(f"Recover: {scar.name}", "scar.recover", {"character": id, "scar": scar.id}, id)
    for cause in creature.deprived if viewer.gm and creature in world.party else ():
        yield Offer(f"Need met: {cause}", "deprived.end", {"character": id, "cause": cause}, id)
