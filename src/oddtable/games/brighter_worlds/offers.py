"""The buttons worth showing just now. Everything else is left to the search box."""

from collections.abc import Iterator

from oddtable.engine.audience import Viewer
from oddtable.engine.game import Offer
from oddtable.games.brighter_worlds.growth import ability_price, step_price
from oddtable.games.brighter_worlds.rest import WITHOUT
from oddtable.games.brighter_worlds.turns import may_act, may_move
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature, World


def offers(world: World, viewer: Viewer) -> list[Offer]:
    own = [each for each in world.characters.values() if viewer.holds(each)]
    return [offer for each in own for offer in _of(world, viewer, each)]


def _of(world: World, viewer: Viewer, character: Creature) -> Iterator[Offer]:
    id, last = character.id, character.last_save
    who = {"character": id}
    if character.state == "departed" and not character.replaced:
        yield Offer("Carry on as someone else", "death.replace", who, id, form=True)
    if viewer.gm and character.state == "dead" and character.role == "character":
        yield Offer("Meet Death", "death.meet", {"creature": id}, id)
    if not character.alive:
        return
    if viewer.gm and last and last.cost_open:
        label = f"Name {character.name}'s price"
        yield Offer(label, "save.tie", who, id, on=last.action, form=True)
    if viewer.gm and WITHOUT in character.deprived:
        yield Offer("Fed and rested", "rest.provide", {"creature": id}, id)
    if viewer.gm and character.ruined:
        yield Offer("Treat", "rest.cure", {"creature": id}, id, form=True)
    if character.sustaining:
        yield Offer(f"Let {character.sustaining} end", "magic.release", who, id)
    if may_act(world, character):
        for each in world.party:
            if each.dies_at is not None:
                args = {"patient": each.id, "helper": id}
                yield Offer(f"Help {each.name}", "rest.stabilize", args, id)
    if world.fight:
        if may_move(world, character):
            yield Offer("Move", "turn.move", {"creature": id}, id)
        if may_act(world, character):
            yield Offer("Other action", "turn.act", {"creature": id}, id, form=True)
        return
    if character.grit < character.max_grit or character.state in ("stable", "unconscious"):
        yield Offer("Catch your breath", "rest.breath", {}, id, form=True)
    if character.xp:
        yield from _growth(world, character)


def _growth(world: World, character: Creature) -> Iterator[Offer]:
    id, who = character.id, {"character": character.id}
    if character.max_grit < world.house_rules.most_grit:
        yield Offer("+1 Grit (1 XP)", "growth.grit", who, id)
    for attribute, name in ATTRIBUTES.items():
        most = character.max_die(attribute)
        if most != "d12" and (price := step_price(most)) <= character.xp:
            args = {"character": id, "attribute": attribute}
            yield Offer(f"Raise {name} ({price} XP)", "growth.attribute", args, id)
    if (price := ability_price(character)) <= character.xp:
        yield Offer(f"Advanced Ability ({price} XP)", "growth.ability", who, id, form=True)
