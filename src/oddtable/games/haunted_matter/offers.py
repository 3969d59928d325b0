"""The buttons worth showing just now. Everything else is left to the search box."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.engine.audience import Viewer
from oddtable.engine.game import Offer
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.haunted_matter.contexts import Standing
from oddtable.games.haunted_matter.critical import beyond_help
from oddtable.games.haunted_matter.freebies import held_for
from oddtable.games.haunted_matter.hiding import concealment, may_hide
from oddtable.games.haunted_matter.moments import ON_OFFER, gather
from oddtable.games.haunted_matter.rescue import may_return
from oddtable.games.haunted_matter.rest import OIL, PRAYER, oil_of
from oddtable.games.haunted_matter.splinters import clearable
from oddtable.games.haunted_matter.turns import due
from oddtable.games.haunted_matter.world import Character, LastRoll, World
from oddtable.games.haunted_matter.zones import neighbours, steps_between

COSTS = {
    "splinter": "Splinter",
    "fatigue": "1 fatigue",
    "physical-status": "Physical status",
    "mental-status": "Mental status",
    "damage": "2 damage",
    "nothing": "Nothing",
}


def offers(world: World, viewer: Viewer) -> list[Offer]:
    found: list[Offer] = []
    for character in world.characters.values():
        now = Standing(world, character)
        if not viewer.holds(character) or character.state == "dead":
            continue
        if character.standing:
            found += _while_standing(world, character)
        elif world.fight and may_return(character):
            found.append(now.offer("Try to get up", "critical.return"))
        if last := character.last:
            found += [replace(each, on=last.action) for each in _on_result(now, last, viewer)]
        if viewer.gm and not character.approved:
            found.append(now.offer("Approve gear and powers", "character.approve"))
    return found


@seen_alike
def _while_standing(world: World, character: Character) -> list[Offer]:
    now = Standing(world, character)
    return [*gather(ON_OFFER, character, now), *_in_a_fight(now), *_at_any_time(now)]


def _on_result(now: Standing, last: LastRoll, viewer: Viewer) -> Iterator[Offer]:
    if viewer.gm and last.cost_open:
        yield from (now.offer(label, "consequence", cost=cost) for cost, label in COSTS.items())
        yield now.offer("More fatigue", "consequence", form=True, cost="fatigue", fatigue=2)
    if last.may_retry and now.character.standing:
        yield now.offer(f"Try again ({last.retries + 1} fatigue)", "roll.retry")
    if last.extra_open and last.main >= 5:
        price = "free" if last.main == 6 else "1 fatigue"
        yield now.offer(f"Something extra ({price})", "roll.extra", form=True)
    if last.extra_open and last.main <= 2 and viewer.gm and now.world.enemies:
        yield now.offer("An extra for the enemy", "roll.enemy-extra", form=True)
    if now.character.narrative_dice and last.outcome in ("failure", "critical-failure", "partial"):
        yield now.offer("Roll narrative dice", "narrative.spend", form=True)


def _in_a_fight(now: Standing) -> Iterator[Offer]:
    world, character, turn = now.world, now.character, now.character.turn
    acting = character in due(world)
    if acting or (turn and turn.moves) or held_for(character, "move"):
        for id in neighbours(world, character.zone) if character.zone else world.zones:
            if not world.zones[id].cell:  # the map has the others
                yield now.offer(f"Move to {world.zones[id].name}", "move", zone=id)
    if may_hide(world, character):
        yield now.offer("Hide" if concealment(world, character) else "Hide (1 fatigue)", "hide")
    if not acting and world.enemies and held_for(character, "maneuver"):
        yield now.offer("Maneuver (free)", "maneuver", form=True)
    if not acting:
        return
    for id, lying in world.dropped.items():
        if lying.item.weapon != "none" and not steps_between(world, character.zone, lying.zone):
            yield now.offer(f"Pick up {lying.item.name}", "item.take", item=id, form=True)
    if world.enemies:
        yield now.offer("Maneuver", "maneuver", form=True)
    yield now.offer("Prepare", "prepare", form=True)
    if len(world.party) > 1:
        yield now.offer("Act last", "turn.wait")
    yield now.offer("End turn", "turn.end")


def _at_any_time(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    for ally in world.characters.values():
        if ally.state == "dying" and not beyond_help(ally):
            yield now.offer(f"Save {ally.name}", "critical.stabilize", ally=ally.id)
    if world.fight:
        return
    if PRAYER in character.rest_offers and clearable(character):
        yield now.offer("Pray or meditate", "splinter.pray", form=True)
    hurt = character.critical_dice < character.most_critical_dice
    if OIL in character.rest_offers and hurt and oil_of(character):
        yield now.offer("Apply healing oil", "critical.oil")
    if character.life.question and not character.life.answers and len(world.characters) > 2:
        yield now.offer("Ask the party your question", "character.question", form=True)
