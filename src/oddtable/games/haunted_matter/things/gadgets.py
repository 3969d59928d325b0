"""What tactical items, devices and wonders share: asking where, at whom and what for."""

from collections.abc import Callable, Sequence

from oddtable.engine.fields import Field, Option
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Using
from oddtable.games.haunted_matter.lasting import Holder
from oddtable.games.haunted_matter.moments import USING, effect
from oddtable.games.haunted_matter.rolling import Test, make_test
from oddtable.games.haunted_matter.things.asking import ask_words
from oddtable.games.haunted_matter.world import Character, Creature, Playing, World, Zone
from oddtable.games.haunted_matter.zones import distance, range_between

Use = Callable[[Using], None]


def on_use(kind: str) -> Callable[[Use], Use]:
    def take_the_action(using: Using) -> None:
        if using.world.fight and using.item.takes == "action":
            using.play.why("That takes an action", f"{kind.partition('.')[0]}.general")

    def attach(use: Use) -> Use:
        effect(kind).on(USING)(take_the_action)
        effect(kind).on(USING)(use)
        return use

    return attach


def words_for(using: Using, prompt: str) -> str:
    return ask_words(using.play, using.character, using.item.name, prompt, using.item.kind)


def expose_traps(world: World) -> list[str]:
    """Mark those on the map as found, and describe them with those of a room that is searched."""
    found = []
    for zone in world.zones.values():
        if zone.trap:
            zone.trap_found = True
            found.append(f"a trap in {zone.name} ({zone.trap})")
    things = world.scenes.search.objects.values() if world.scenes.search else ()
    return found + [f"a trap on {e.name}" for e in things if e.trapped and e.state == "unsearched"]


def here(using: Using) -> Holder:
    """What a thing that is set down rests on: the zone, or with no map its owner."""
    return using.world.zones.get(using.character.zone) or using.character


def name_of(zone: Zone | None) -> str:
    return zone.name if zone else "the place"


def zone_within(using: Using, reach: int) -> Zone | None:
    """Those with enemies come first. With no map there is none."""
    world, start = using.world, using.character.acts_from
    if start not in world.zones:
        return None
    near = [each for each in world.zones.values() if range_between(world, start, each.id) <= reach]
    near.sort(key=lambda zone: (all(e.zone != zone.id for e in world.enemies), zone.id != start))
    title = f"{using.item.name}: which zone?"
    return choose(using.play, "where", using.character, title, near, using.item.kind)


def everyone(world: World) -> list[Creature]:
    living = [each for each in world.characters.values() if each.state != "dead"]
    return [*world.enemies, *living, *world.bodies.values()]


def in_zone(world: World, zone: Zone | None) -> list[Creature]:
    """The enemies first. With no map, nobody else is known to be in the way."""
    if not zone:
        return [*world.enemies]
    return [each for each in everyone(world) if each.zone == zone.id]


def others_within(using: Using, reach: int) -> list[Creature]:
    world, user = using.world, using.character
    others: list[Creature] = [*world.enemies, *(e for e in world.party if e is not user)]
    return [each for each in others if distance(world, user, each) <= reach]


def companions(using: Using) -> list[Character]:
    """The user first, and whoever is within arm's reach."""
    world, user = using.world, using.character
    others = (e for e in world.characters.values() if e is not user and e.state != "dead")
    return [user, *(e for e in others if not (world.fight and distance(world, user, e)))]


def pick_several(
    play: Playing,
    of: Character | None,
    title: str,
    among: Sequence[Creature],
    proposed: Sequence[Creature],
    rule: str,
) -> list[Creature]:
    if not among:
        return []
    names = tuple(Option(each.id, each.name) for each in among)
    field = Field("who", "Who", "many", [each.id for each in proposed], options=names)
    ids = play.ask(Ask("who", of, title, (field,), rule))["who"]
    return [each for each in among if each.id in ids]


def roll_for(using: Using, trait: str, doing: str, target: Creature | None = None) -> Test:
    """The test that is the turn's action, to which an enemy will react."""
    world, user = using.world, using.character
    attempt = Attempt(world, user, trait, target=target, is_action=bool(world.fight))
    test = make_test(using.play, attempt, f"{user.name} {doing}", using.item.kind)
    using.test = test
    return test
