"""Fields of light and force: the light-bender, the revealing lamp and the barrier."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line, listed
from oddtable.engine.fields import Field, options
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.contexts import Crossing, Expiry, Looking, Passing, Using
from oddtable.games.haunted_matter.lasting import begin, end_all, for_minutes, under
from oddtable.games.haunted_matter.moments import (
    BARRING_WAY,
    CROSSED,
    EXPIRED,
    TIDYING,
    effect,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.things.devices import device, gm_agrees
from oddtable.games.haunted_matter.things.gadgets import here, on_use, words_for
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Condition, Creature, Foe, Lasting, World
from oddtable.games.haunted_matter.zones import neighbours, range_between, zone_options

BENDER = "light-bender"  # the source of the invisibility that it gives
LAMP_REACH, BARRIER_MINUTES = 1, 30

_bent = needing(Need.WARES, "tech.light-bender/hiding")
_lamp = effect("tactical.revealing-lamp/lit")


def _in_lamplight(world: World, creature: Creature) -> bool:
    bearers = (each for each in world.characters.values() if under(each, _lamp.id))
    return any(range_between(world, each.zone, creature.zone) <= LAMP_REACH for each in bearers)


def _in_bent_light(world: World, creature: Creature) -> bool:
    """With no map it covers the party."""
    if zone := world.zones.get(creature.zone):
        return bool(under(zone, _bent.id))
    return not isinstance(creature, Foe) and any(
        under(e, _bent.id) for e in world.characters.values()
    )


@device("light-bender")
def _bend_light(using: Using) -> None:
    play, holder, rule = using.play, here(using), _bent.rule
    ways = options({"hide": "Hide everyone here", "show": "Show an illusion"})
    if play.choose("way", using.character, "What does the light-bender do?", ways, rule) == "hide":
        begin(holder, Lasting(_bent.id, "Bent light"))
        play.tell("Whoever stays here is invisible until the scene ends.", rule)
    else:
        shown = words_for(using, "What does it show?")
        begin(holder, Lasting(f"{rule}/showing", "Illusion", detail=shown))
        play.tell(f"An illusion stands until the scene ends{saying(shown)}", rule)


@_bent.on(TIDYING)
def _settle_who_is_seen(now: Looking) -> None:
    """Both reach whoever is there, however they came and whatever made them visible or not."""
    world = now.world
    for creature in world.creatures:
        unseen = creature.conditions.get("invisible")
        if _in_bent_light(world, creature) and not _in_lamplight(world, creature):
            creature.conditions.setdefault("invisible", Condition(source=BENDER))
        elif unseen and (unseen.source == BENDER or _in_lamplight(world, creature)):
            del creature.conditions["invisible"]


@on_use(_lamp.rule)
def _light_lamp(using: Using) -> None:
    begin(using.character, for_minutes(using.play, _lamp.id, using.item.name))
    using.play.tell("For an hour, nothing within a zone of the lamp is invisible.", _lamp.rule)
    _reveal(using)


def _reveal(now: Passing) -> None:
    for creature in now.world.creatures:
        if "invisible" in creature.conditions and _in_lamplight(now.world, creature):
            now.play.why(f"The lamp shines on {creature.name}", _lamp.rule, to=creature.audience)
            lift(now.play, creature, "invisible")


_lamp.on(CROSSED)(_reveal)

BARRIER, WALL = "tech.barrier-field", "zone.separating/barrier-field"


@device("barrier-field")
def _raise_barrier(using: Using) -> None:
    play, world, user = using.play, using.world, using.character
    if not gm_agrees(using, "Are there two firm anchors for the barrier, within 1 km?"):
        return
    sides = []
    if near := tuple(zone_options(world, neighbours(world, user.zone))):
        field = Field("zones", "It shuts off", "many", [near[0].id], options=near)
        sides = play.ask(Ask("sides", user, "Where does the barrier run?", (field,), BARRIER))[
            "zones"
        ]
    for side in sides:
        wall = for_minutes(play, WALL, "", BARRIER_MINUTES)
        wall.detail = side
        begin(world.zones[user.zone], wall)
    begin(here(using), for_minutes(play, f"{BARRIER}/up", using.item.name, BARRIER_MINUTES))
    shut = f" from {listed([world.zones[id].name for id in sides])}" if sides else ""
    play.tell(f"A clear wall shuts this place off{shut} for {BARRIER_MINUTES} minutes.", BARRIER)


@effect(f"{BARRIER}/up").on(EXPIRED)
def _barrier_falls(expiry: Expiry) -> None:
    end_all(expiry.play, lambda holder, each: holder is expiry.holder and each.effect == WALL)


@effect(BARRIER).on(BARRING_WAY)
def _nothing_crosses(crossing: Crossing) -> Iterator[Line]:
    """Unlike other walls, it stops fliers too."""
    for one, other in ((crossing.left, crossing.entered), (crossing.entered, crossing.left)):
        zone = crossing.world.zones.get(one)
        if zone and any((each.effect, each.detail) == (WALL, other) for each in zone.lasting):
            yield Line("Nothing crosses the barrier field.", (BARRIER,))
