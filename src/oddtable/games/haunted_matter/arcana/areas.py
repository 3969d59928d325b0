"""Aiming an arcanum at whole zones. With no map, the enemies stand in for a chosen zone."""

from collections.abc import Sequence

from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, Option
from oddtable.engine.questions import Ask, Plain
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.arcana.abilities import Use
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, World
from oddtable.games.haunted_matter.zones import aloft, range_between


def zones_in_range(world: World, character: Character, farthest: int) -> list[str]:
    """The nearest first, and none behind a wall."""
    if not (here := character.acts_from):
        return []
    above = aloft(world, character)
    gaps = {id: range_between(world, here, id, above=above) for id in world.zones}
    return sorted((id for id in gaps if gaps[id] <= farthest), key=gaps.__getitem__)


def others_in(world: World, character: Character, *zones: str) -> list[Creature]:
    """Friend and foe alike. A foe that is in no zone is within everybody's reach."""
    if not character.zone:
        return [*world.enemies]
    foes = [foe for foe in world.enemies if foe.hp and foe.zone in (*zones, "")]
    friends = (*world.party, *(body for body in world.bodies.values() if body.standing))
    return [*foes, *(each for each in friends if each.zone in zones and each is not character)]


def named_by_the_gm(
    play: Playing, title: str, rule: str, but: Sequence[Creature | None], *proposed: Creature
) -> list[Creature]:
    """Who is close enough to be caught, where there is no map to tell."""
    world = play.state
    among = [e for e in (*world.enemies, *world.allies) if e.hp and e not in but]
    if all(each in proposed for each in among):
        return among
    names = tuple(Option(each.id, each.name) for each in among)
    field = Field("caught", "Caught", "many", [e.id for e in among if e in proposed], options=names)
    ids = play.ask(Ask(f"{rule}/caught", None, title, (field,), rule))["caught"]
    return [each for each in among if each.id in ids]


def pick_zone(use: Use, title: str, among: Sequence[str], key: str = "zone") -> str:
    """Each is named with whoever is in it, and the one with the most enemies is proposed."""
    world, character = use.world, use.character
    if not character.zone:
        return ""
    if not among:
        raise NotNow(f"{use.item.name} has no zone within reach.")

    def option(id: str) -> Option:
        names = [each.name for each in others_in(world, character, id)]
        return Option(id, world.zones[id].name + (f" ({listed(names)})" if names else ""))

    likeliest = sorted(among, key=lambda id: -sum(foe.zone == id for foe in world.enemies))
    key = f"{use.ability.slug}/{key}"  # a standing answer is for one arcanum alone
    return use.play.choose(key, character, title, [*map(option, likeliest)], use.rule)


def named(world: World, *zones: str) -> str:
    names = [world.zones[id].name for id in zones if id]
    return listed(names) if names else "the enemies"


def main_die(use: Use, victims: Sequence[Creature], dice: int = 1) -> int:
    """One stand-in for all the powerful among them, if there are any. Of two, the better counts."""
    if not any(isinstance(each, Foe) and each.tier == "powerful" for each in victims):
        return 0
    title = f"A main die for {use.item.name}"
    faces = use.play.roll("main", use.character, title, Plain(dice, 6)).result
    rolled = f", the better of {faces[0]} and {faces[1]}" if dice > 1 else ""
    use.play.why(f"The main die is {max(faces)}{rolled}", use.rule)
    return max(faces)
